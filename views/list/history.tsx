import type { VNode } from 'preact';
import type { HistoryRecord } from '../../src/features/list/actions/get-entry-history.ts';
import { Ago, Avatar, ButtonLink, Chip, Disclosure, useFrame, ViaAi } from '../shared/index.ts';

export interface HistoryProps {
  history: HistoryRecord[];
  nextBefore?: number;
}

function deed({ action, verb }: HistoryRecord): string {
  if (action.startsWith('undo')) return verb === 'added' ? 'brought it back' : 'undid a change';
  return { added: 'added it', changed: 'changed it', removed: 'deleted it' }[verb];
}

export function History({ history, nextBefore }: HistoryProps): VNode {
  const { path, url } = useFrame();
  return (
    <Disclosure summary="History" icon="clock" class="card" id="history" open={url.includes('before=')}>
      <ol class="entry-history">
        {history.map((item) => (
          <li>
            <Avatar name={item.by} />
            <div>
              <p>
                <b dir="auto">{item.by}</b> {deed(item)}{' '}
                <span class="muted small">
                  <Ago at={item.at} />
                </span>{' '}
                <ViaAi name={item.viaAi} /> {item.undone && <Chip>Undone</Chip>}
              </p>
              {item.verb === 'changed' &&
                item.fields.map(({ label, from, to }) => (
                  <p class="small">
                    <bdi class="muted">{label}:</bdi> {from && <del dir="auto">{from}</del>} {from && to && '→ '}
                    {to && <ins dir="auto">{to}</ins>}
                  </p>
                ))}
            </div>
          </li>
        ))}
      </ol>
      {nextBefore && (
        <ButtonLink href={`${path}?before=${nextBefore}#history`} small>
          Earlier changes
        </ButtonLink>
      )}
    </Disclosure>
  );
}
