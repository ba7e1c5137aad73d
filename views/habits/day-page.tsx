import type { VNode } from 'preact';
import type { ToRefine } from '../../src/features/habits/to-refine.ts';
import {
  ActionButton,
  ButtonLink,
  Disclosure,
  Empty,
  formatDate,
  formatDay,
  Layout,
  PageHeader,
  Row,
  Rows,
  Section,
  useFrame,
} from '../shared/index.ts';
import { DayPicker, type WeekDay } from './day-picker.tsx';
import { HabitLine, type Line } from './habit-line.tsx';
import { RefineCard } from './refine-card.tsx';
import { DEFAULT_ICON, type ShownHabit } from './shown.ts';

const STARTERS = [
  { name: 'Reading', icon: '📖' },
  { name: 'Exercise', icon: '🏃', schedule: 'n_per_week', timesPerWeek: 3 },
  { name: 'Meditation', icon: '🧘' },
  { name: 'Water', icon: '💧', timesPerDay: 4 },
];

interface Props {
  date: string;
  week: WeekDay[];
  lines: Line[];
  toRefine: { checkins: ToRefine[]; total: number };
  archived: ShownHabit[];
}

export function DayPage({ date, week, lines, toRefine, archived }: Props): VNode {
  const { today } = useFrame();
  const good = lines.filter((line) => line.checkin.status === 'good').length;
  const day = formatDay(date, today);
  const full = formatDate(date, today);
  return (
    <Layout title="Habits">
      <PageHeader title="Habits" lead="Only you can see these.">
        {lines.length > 0 && (
          <ButtonLink href="/habits/new" icon="plus" small>
            New habit
          </ButtonLink>
        )}
      </PageHeader>
      {lines.length === 0 ? (
        <NoHabits />
      ) : (
        <>
          <DayPicker date={date} week={week} />
          <Section
            title={day === full ? day : `${day}, ${full}`}
            actions={<Tally good={good} of={lines.filter((line) => !line.restDay).length} />}
          >
            <Rows class="cards habit-lines">
              {lines.map((line) => (
                <HabitLine {...line} />
              ))}
            </Rows>
          </Section>
        </>
      )}
      {toRefine.total > 0 && <RefineCard {...toRefine} />}
      {archived.length > 0 && <Archived habits={archived} />}
    </Layout>
  );
}

function Tally({ good, of }: { good: number; of: number }): VNode {
  if (of === 0) return <span class="muted">Rest day</span>;
  return <span class="muted">{good === of ? 'All good 🎉' : `${good} of ${of} good`}</span>;
}

function NoHabits(): VNode {
  const start = (
    <ButtonLink href="/habits/new" variant="primary" icon="plus">
      Start a habit
    </ButtonLink>
  );
  return (
    <>
      <Empty title="Small things, most days" action={start}>
        Check in with one tap, or tell your AI how the day went and let it do the logging.
      </Empty>
      <p class="eyebrow center">Or try one of these</p>
      <div class="cluster center">
        {STARTERS.map((starter) => (
          <ActionButton action="/habits/new" hidden={starter} small>
            <span aria-hidden="true">{starter.icon}</span> {starter.name}
          </ActionButton>
        ))}
      </div>
    </>
  );
}

export function RestoreButton({ habit }: { habit: ShownHabit }): VNode {
  return (
    <ActionButton
      action={`/habits/${habit.id}/archive`}
      hidden={{ archived: false }}
      label={`Restore ${habit.name}`}
      small
    >
      Restore
    </ActionButton>
  );
}

function Archived({ habits }: { habits: ShownHabit[] }): VNode {
  return (
    <Disclosure summary={`Archived (${habits.length})`} class="card">
      <Rows>
        {habits.map((habit) => (
          <Row
            lead={<span class="emoji">{habit.icon ?? DEFAULT_ICON}</span>}
            title={habit.name}
            href={`/habits/${habit.id}`}
            actions={<RestoreButton habit={habit} />}
          />
        ))}
      </Rows>
    </Disclosure>
  );
}
