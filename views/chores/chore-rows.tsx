import type { VNode } from 'preact';
import type { ChoreRecord } from '../../src/features/chores/chore.ts';
import { capitalised } from '../../src/lib/text/wording.ts';
import { describeRepeat } from '../../src/lib/time/describe-repeat.ts';
import { BareForm, ButtonLink, Chip, formatDay, Row, Rows, useFrame, ViaAi } from '../shared/index.ts';

const MAX_ON_TODAY = 5;

const completePath = (chore?: ChoreRecord): string => `/chores/${chore?.id}/complete`;

/** The ticks share a form, since one for each would be most of the page. Each has its own address. */
export function ChoreRows({ id, chores }: { id: string; chores: ChoreRecord[] }): VNode {
  return (
    <BareForm id={id} action={completePath(chores[0])} smooth>
      <Rows>
        {chores.map((chore) => (
          <Row
            id={`chore-${chore.id}-${chore.due}`}
            title={chore.title}
            href={`/chores/${chore.id}`}
            lead={
              <button
                type="submit"
                class="tick"
                formAction={completePath(chore)}
                name="due"
                value={chore.due}
                aria-pressed={false}
                aria-label={`Done: ${chore.title}`}
              />
            }
            meta={[
              <TurnAndDay chore={chore} />,
              chore.repeat && <span>{capitalised(describeRepeat(chore.repeat))}</span>,
              chore.viaAi && <ViaAi name={chore.viaAi} />,
            ]}
          />
        ))}
      </Rows>
    </BareForm>
  );
}

export function TurnAndDay({ chore: { due, time, overdue, turn } }: { chore: ChoreRecord }): VNode {
  const { today, viewer } = useFrame();
  if (!due)
    return (
      <Chip tone="good" icon="check">
        Finished
      </Chip>
    );
  const isMine = turn === viewer?.name;
  const day = formatDay(due, today, time);
  return (
    <>
      <Chip icon={turn ? 'person' : 'people'} tone={isMine ? 'accent' : undefined}>
        {isMine ? 'Your turn' : turn ? `${turn}’s turn` : 'Anyone'}
      </Chip>
      <Chip tone={overdue && 'problem'}>{overdue ? `Late · ${day}` : day}</Chip>
    </>
  );
}

export function DueChores({ chores }: { chores: ChoreRecord[] }): VNode {
  return (
    <>
      <ChoreRows id="chores-due" chores={chores.slice(0, MAX_ON_TODAY)} />
      {chores.length > MAX_ON_TODAY && (
        <ButtonLink href="/chores" variant="quiet" small>
          {chores.length - MAX_ON_TODAY} more
        </ButtonLink>
      )}
    </>
  );
}
