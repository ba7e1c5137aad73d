import type { VNode } from 'preact';
import type { ToRefine } from '../../src/features/habits/to-refine.ts';
import { Button, Form, formatDay, Hidden, Row, Rows, Section, useFrame, ViaAi } from '../shared/index.ts';
import { AmountField } from './checkin-form.tsx';
import { Note } from './habit-line.tsx';
import { checkinKey } from './shown.ts';

export function RefineCard({ checkins, total }: { checkins: ToRefine[]; total: number }): VNode {
  const { today } = useFrame();
  const more = total - checkins.length;
  return (
    <Section title="Check-ins to refine" lead="Guesses, for you to correct or confirm." id="refine">
      <Rows class="habit-refine">
        {checkins.map((checkin) => (
          <Row
            title={checkin.habit}
            href={`/habits/${checkin.habitId}?date=${checkin.date}`}
            meta={[<span>{formatDay(checkin.date, today)}</span>, <ViaAi name={checkin.viaAi} />]}
            actions={
              <Form
                action="/habits/log"
                hidden={{ ...checkinKey(checkin.habitId, checkin.date), _form: 'refine' }}
                smooth
                class="inline"
              >
                <Hidden name="entries.0.keepNote" value={true} />
                <AmountField kind={checkin.kind} checkin={checkin} />
                <Button label={`Save ${checkin.habit}, ${formatDay(checkin.date, today)}`}>Save</Button>
              </Form>
            }
          >
            <Note text={checkin.note} />
          </Row>
        ))}
      </Rows>
      {more > 0 && <p class="muted small">{more} more will follow.</p>}
    </Section>
  );
}
