import type { VNode } from 'preact';
import type { ChoreRecord } from '../../src/features/chores/chore.ts';
import type { Tally } from '../../src/features/chores/tally.ts';
import { ButtonLink, Empty, Layout, PageHeader, Section } from '../shared/index.ts';
import { ChoreRows } from './chore-rows.tsx';

interface ChoresPageProps {
  chores: ChoreRecord[];
  /** In the room's zone. */
  today: string;
  tally: Tally;
  tallyDays: number;
}

export function ChoresPage({ chores, today, tally, tallyDays }: ChoresPageProps): VNode {
  const due = chores.filter((chore) => String(chore.due) <= today);
  const later = chores.slice(due.length);
  return (
    <Layout title="Chores">
      <PageHeader title="Chores">
        <ButtonLink href="/chores/new" variant="primary" icon="plus">
          New chore
        </ButtonLink>
      </PageHeader>
      {chores.length === 0 ? (
        <Empty emoji="🧹" title="No chores yet">
          Add the bins or the bathroom, say who takes turns, and each gets a reminder on their day.
        </Empty>
      ) : (
        <Section title="To do" lead={due.length === 0 && 'Nothing is due today.'} id="due">
          {due.length > 0 && <ChoreRows id="chores-due" chores={due} />}
        </Section>
      )}
      {later.length > 0 && (
        <Section title="Coming up" id="later">
          <ChoreRows id="chores-later" chores={later} />
        </Section>
      )}
      {tally.some(({ count }) => count > 0) && (
        <Section title={`Done in the last ${tallyDays} days`} id="tally">
          <TallyChart tally={tally} />
        </Section>
      )}
    </Layout>
  );
}

function TallyChart({ tally }: { tally: Tally }): VNode {
  const most = Math.max(...tally.map(({ count }) => count));
  return (
    <ul class="card chore-tally">
      {tally.map(({ name, count }) => (
        <li>
          <bdi>{name}</bdi>
          <svg aria-hidden="true">
            <rect width={`${Math.round((100 * count) / most)}%`} height="100%" rx="6" />
          </svg>
          <b>{count}</b>
        </li>
      ))}
    </ul>
  );
}
