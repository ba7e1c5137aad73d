import type { VNode } from 'preact';
import { Base, type Draft } from '../shared/draft.tsx';
import {
  ActionButton,
  Button,
  ButtonLink,
  CheckChips,
  Form,
  Layout,
  PageHeader,
  RadioChips,
  Section,
  TextArea,
  TextField,
} from '../shared/index.ts';
import { WEEKDAY_OPTIONS } from '../shared/weekday-options.ts';
import { DEFAULT_ICON, type ShownHabit } from './shown.ts';

const KINDS = [
  { value: 'check', label: 'Tick it off', hint: 'Done or not, like reading' },
  { value: 'count', label: 'Count it', hint: 'A few times a day, like water' },
  { value: 'alcohol', label: 'Less alcohol', hint: 'A day without a drink is good' },
  { value: 'caffeine', label: 'Less caffeine', hint: 'Good with none, or within a limit' },
];
const SCHEDULES = [
  { value: 'daily', label: 'Every day' },
  { value: 'n_per_week', label: 'Some days a week' },
  { value: 'on_days', label: 'On set days' },
  { value: 'every_n_days', label: 'Every few days' },
];
const ICONS = ['🏃', '🧘', '📖', '💧', '🏋️', '🚶', '😴', '✍️', '🥗', '🎹', '🍷', '☕'];

const TIMES_PER_WEEK = 3;
const INTERVAL_DAYS = 2;

/** What the edit form shows of a habit. */
export function habitDraft(habit: ShownHabit): Draft {
  return {
    name: habit.name,
    icon: habit.icon ?? '',
    timesPerDay: isCounted(habit) ? String(habit.timesPerDay ?? 1) : '',
    dailyLimit: String(habit.dailyLimit ?? ''),
    schedule: habit.schedule ?? 'daily',
    timesPerWeek: String(habit.timesPerWeek ?? TIMES_PER_WEEK),
    intervalDays: String(habit.intervalDays ?? INTERVAL_DAYS),
    days: String(habit.days ?? ''),
    remindTime: habit.remindTime ?? '',
    aliases: habit.aliases?.join('\n') ?? '',
  };
}

function isCounted({ kind }: ShownHabit): boolean {
  return kind === 'check' || kind === 'count';
}

export const SCHEDULE_WORDS = Object.fromEntries(SCHEDULES.map(({ value, label }) => [value, label.toLowerCase()]));

export function NewHabitPage(): VNode {
  return (
    <Layout title="New habit" width="narrow">
      <PageHeader title="New habit" back={{ href: '/habits', label: 'Habits' }} />
      <Form action="/habits/new" class="card habit-settings">
        <Naming />
        <RadioChips name="kind" label="What kind?" options={KINDS} value="check" />
        <TimesPerDay least={2} value={3} class="for-count" />
        <DailyLimit class="for-caffeine" />
        <Timing />
        <Aliases />
        <Button variant="primary">Start this habit</Button>
      </Form>
    </Layout>
  );
}

export function EditHabitPage({ habit }: { habit: ShownHabit }): VNode {
  const path = `/habits/${habit.id}`;
  return (
    <Layout title={`Edit ${habit.name}`} width="narrow">
      <PageHeader title="Edit habit" back={{ href: path, label: habit.name }} />
      <Form action={`${path}/edit`} class="card habit-settings">
        <Base draft={habitDraft(habit)} />
        <Naming habit={habit} />
        {isCounted(habit) && <TimesPerDay least={1} value={habit.timesPerDay ?? 1} />}
        {habit.kind === 'caffeine' && <DailyLimit value={habit.dailyLimit} />}
        <Timing habit={habit} />
        <Aliases habit={habit} />
        <div class="cluster">
          <Button variant="primary">Save</Button>
          <ButtonLink href={path}>Cancel</ButtonLink>
        </div>
      </Form>
      {!habit.archived && (
        <Section title="Taking a break?" lead="Archiving keeps your check-ins, and your streak waits for you.">
          <ActionButton action={`${path}/archive`}>Archive this habit</ActionButton>
        </Section>
      )}
      <div class="cluster">
        <ButtonLink href={`${path}/delete`} variant="quiet" icon="trash" small>
          Delete
        </ButtonLink>
      </div>
    </Layout>
  );
}

function Naming({ habit }: { habit?: ShownHabit }): VNode {
  return (
    <div class="habit-naming">
      <TextField name="icon" label="Emoji" value={habit?.icon} placeholder={DEFAULT_ICON} suggestions={ICONS} />
      <TextField name="name" label="Name" value={habit?.name} placeholder="Reading" maxLength={60} required />
    </div>
  );
}

function TimesPerDay({ least, ...field }: { least: number; value: number; class?: string }): VNode {
  return (
    <TextField name="timesPerDay" label="Times a day" hint={`From ${least} to 20.`} inputMode="numeric" {...field} />
  );
}

function DailyLimit(field: { value?: number; class?: string }): VNode {
  const hint = 'A coffee has about 80 mg. Leave it empty to aim for none.';
  return <TextField name="dailyLimit" label="Daily limit, in mg" hint={hint} inputMode="numeric" {...field} />;
}

function Timing({ habit }: { habit?: ShownHabit }): VNode {
  return (
    <>
      <RadioChips name="schedule" label="How often?" options={SCHEDULES} value={habit?.schedule ?? 'daily'} />
      <RadioChips
        name="timesPerWeek"
        label="Days a week"
        options={[1, 2, 3, 4, 5, 6, 7].map((value) => ({ value, label: String(value) }))}
        value={habit?.timesPerWeek ?? TIMES_PER_WEEK}
        class="for-weekly"
      />
      <TextField
        name="intervalDays"
        label="Once every how many days?"
        inputMode="numeric"
        value={habit?.intervalDays ?? INTERVAL_DAYS}
        class="for-interval"
      />
      <CheckChips name="days" label="On" options={WEEKDAY_OPTIONS} value={habit?.days} class="for-days" />
      <TextField
        name="remindTime"
        label="Remind me at"
        hint="Only on days when it is still to do."
        type="time"
        value={habit?.remindTime}
      />
    </>
  );
}

function Aliases({ habit }: { habit?: ShownHabit }): VNode {
  const hint = 'One a line. Your AI finds the habit by these too.';
  return <TextArea name="aliases" label="Other names" hint={hint} value={habit?.aliases?.join('\n')} rows={2} />;
}
