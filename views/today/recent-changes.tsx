import type { VNode } from 'preact';
import type { FieldChange } from '../../src/engine/changes/describe.ts';
import { clip } from '../../src/lib/text/wording.ts';
import { ActionButton, Ago, Avatar, Chip, Rows, ViaAi } from '../shared/index.ts';

const FIELDS_SHOWN = 3;
const VALUE_LENGTH = 80;

interface Thing {
  /** "ticked". */
  did: string;
  noun: string;
  title: string;
  path?: string;
  fields: FieldChange[];
}

export interface RecentItem {
  activityId: number;
  at: number;
  by: string;
  viaAi: string | null;
  things: Thing[];
  /** How many further things it changed. */
  more: number;
  undone: boolean;
  mayUndo: boolean;
}

/** Of a text that has only gained lines, just those are shown. */
function FieldLine({ label, from, to }: FieldChange): VNode {
  const added = from && to?.startsWith(`${from}\n`) ? to.slice(from.length).trim() : undefined;
  const [before, after] = added ? [null, `+ ${added}`] : [from, to];
  return (
    <p class="small muted">
      <bdi>{label}:</bdi> {before && <del dir="auto">{clip(before, VALUE_LENGTH)}</del>} {before && after && '→ '}
      {after && <bdi>{clip(after, VALUE_LENGTH)}</bdi>}
    </p>
  );
}

function ThingLine({ by, did, noun, title, path, fields }: Thing & { by?: string }): VNode {
  const name = <bdi>{title}</bdi>;
  return (
    <div>
      <p>
        {by ? <b dir="auto">{by}</b> : 'and'} {did} the {noun} {path ? <a href={path}>{name}</a> : <q>{name}</q>}
      </p>
      {fields.slice(0, FIELDS_SHOWN).map((field) => (
        <FieldLine {...field} />
      ))}
    </div>
  );
}

export function RecentChanges({ items }: { items: RecentItem[] }): VNode {
  return (
    <Rows class="recent">
      {items.map(({ activityId, at, by, viaAi, things, more, undone, mayUndo }) => (
        <li class="row" id={`change-${activityId}`}>
          <Avatar name={by} />
          <div class="row-body">
            {things.map((thing, index) => (
              <ThingLine {...thing} by={index === 0 ? by : undefined} />
            ))}
            {more > 0 && <p>and {more} more</p>}
            <div class="meta">
              <Ago at={at} /> <ViaAi name={viaAi} /> {undone && <Chip>Undone</Chip>}
            </div>
          </div>
          {mayUndo && (
            <div class="row-actions">
              <ActionButton
                action="/undo"
                hidden={{ activityId }}
                label={`Undo: ${things[0]?.did} ${things[0]?.title}`}
                small
                smooth
              >
                Undo
              </ActionButton>
            </div>
          )}
        </li>
      ))}
    </Rows>
  );
}
