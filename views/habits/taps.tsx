import type { VNode } from 'preact';
import { BareForm, Button, Hidden } from '../shared/index.ts';
import { checkinKey, type ShownCheckin, type ShownHabit } from './shown.ts';

const CLEAR = '/habits/clear';
const CAFFEINE_IN_A_COFFEE = 80;

interface Props {
  habit: ShownHabit;
  checkin: ShownCheckin;
}

/** The buttons that log a habit in one tap. Pressing the one that is on takes it back. */
export function Taps({ habit, checkin }: Props): VNode {
  const Buttons = habit.kind === 'alcohol' || habit.kind === 'caffeine' ? Servings : Ticks;
  return (
    <BareForm action="/habits/log" hidden={checkinKey(habit.id, checkin.date)} smooth class="habit-taps">
      <Hidden name="entries.0.note" value={checkin.note} />
      <Buttons habit={habit} checkin={checkin} />
    </BareForm>
  );
}

function Ticks({ habit, checkin }: Props): VNode {
  const target = habit.timesPerDay ?? 1;
  const reached = Math.min(checkin.amount ?? 0, target);
  const steps = Array.from({ length: target }, (_, index) => index + 1);
  return (
    <>
      {steps.map((step) => (
        <button
          type="submit"
          class="tick"
          name="entries.0.count"
          value={step === reached ? step - 1 : step}
          formAction={step === 1 && reached === 1 ? CLEAR : undefined}
          aria-pressed={step <= reached}
          aria-label={target === 1 ? habit.name : `${habit.name}, ${step} of ${target}`}
        />
      ))}
    </>
  );
}

function Servings({ habit, checkin }: Props): VNode {
  const none = checkin.amount === 0;
  const [field, step, more] =
    habit.kind === 'alcohol' ? ['drinks', 1, '+1'] : ['caffeineMg', CAFFEINE_IN_A_COFFEE, `+${CAFFEINE_IN_A_COFFEE}`];
  const name = `entries.0.${field}`;
  return (
    <>
      <button
        type="submit"
        class="button small"
        name={name}
        value={0}
        formAction={none ? CLEAR : undefined}
        aria-pressed={none}
        aria-label={`${habit.name}: none`}
      >
        None
      </button>
      <Button
        small
        name={name}
        value={Number(((checkin.amount ?? 0) + step).toFixed(2))}
        label={`${habit.name}: ${more} ${habit.kind === 'alcohol' ? 'drink' : 'mg'}`}
      >
        {more}
      </Button>
    </>
  );
}
