import type { VNode } from 'preact';
import type { FeedItem } from '../../src/features/agent/pages/activity-feed.ts';
import {
  ActionButton,
  Changes,
  Chip,
  classes,
  Disclosure,
  formatDay,
  localParts,
  Row,
  Rows,
  useFrame,
  ViaAi,
} from '../shared/index.ts';
import { connectionPath } from './words.ts';

/** The calls that were not refused and yet changed nothing. */
const HARMLESS: Record<string, string> = {
  pending_approval: 'Asked first',
  dry_run: 'Dry run',
  replayed: 'Repeated call',
};

function WhatChanged({ id, connectionId, changes, moreChanges, undoable }: FeedItem): VNode {
  return (
    <Disclosure summary="What changed" class="agent-changed">
      <Changes changes={changes} more={moreChanges} />
      {moreChanges > 0 && (
        <a class="small" href={`/activity/${id}`}>
          Show all {changes.length + moreChanges}
        </a>
      )}
      {undoable === 1 && (
        <a class="small" href={`${connectionPath(connectionId ?? 0)}/undo?since=${id}`}>
          Undo from here on
        </a>
      )}
    </Disclosure>
  );
}

function ActivityRow({ item }: { item: FeedItem }): VNode {
  const { zone, viewer } = useFrame();
  const { id, outcome, summary, undoneAt } = item;
  const isChange = outcome === 'done' && !item.isRead;
  const refused = outcome !== 'done' && !HARMLESS[outcome];
  const meta = (
    <>
      <span>{localParts(item.at, zone).time}</span>
      <ViaAi name={item.viaAi} />
      {item.memberId !== viewer?.memberId && (
        <span>
          for <bdi>{item.by}</bdi>
        </span>
      )}
      {HARMLESS[outcome] && <Chip>{HARMLESS[outcome]}</Chip>}
      {refused && <Chip tone="problem">Refused</Chip>}
      {undoneAt !== null && <Chip>Undone</Chip>}
      {item.cannotUndo && <Chip>Cannot be undone</Chip>}
    </>
  );
  const undo = (
    <ActionButton action="/undo" hidden={{ activityId: id }} icon="undo" small smooth>
      Undo
    </ActionButton>
  );
  return (
    <Row
      id={`activity-${id}`}
      class={classes('agent-activity', !isChange && 'minor')}
      title={isChange ? summary : item.title}
      done={undoneAt !== null}
      meta={meta}
      actions={item.undoable ? undo : undefined}
    >
      {refused && summary && (
        <p class="muted small" dir="auto">
          {summary}
        </p>
      )}
      {item.changes.length > 0 && <WhatChanged {...item} />}
    </Row>
  );
}

export function ActivityList({ items, level }: { items: FeedItem[]; level: 2 | 3 }): VNode {
  const { zone, today } = useFrame();
  const Heading = `h${level}` as const;
  const days = new Map<string, FeedItem[]>();
  for (const item of items) {
    const { date } = localParts(item.at, zone);
    days.set(date, [...(days.get(date) ?? []), item]);
  }
  return (
    <>
      {[...days].map(([date, ofDay]) => (
        <div class="stack tight">
          <Heading class="eyebrow">{formatDay(date, today)}</Heading>
          <Rows>
            {ofDay.map((item) => (
              <ActivityRow item={item} />
            ))}
          </Rows>
        </div>
      ))}
    </>
  );
}
