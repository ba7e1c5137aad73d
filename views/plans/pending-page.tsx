import type { VNode } from 'preact';
import type { CommitmentRecord } from '../../src/features/plans/commitments/records.ts';
import type { Kind } from '../../src/features/plans/commitments/rows.ts';
import { Empty, Pager, Section } from '../shared/index.ts';
import { CommitmentCard } from './card.tsx';
import { type Counts, PlansPage } from './parts.tsx';

type Items = (CommitmentRecord & { type: Kind })[];

interface Props {
  counts: Counts;
  waitingForMe: Items;
  waitingForOthers: Items;
  offset: number;
  limit: number;
  total: number;
}

function Side({ title, items }: { title: string; items: Items }): VNode | null {
  if (items.length === 0) return null;
  return (
    <Section title={title}>
      {items.map((item) => (
        <CommitmentCard kind={item.type} record={item} />
      ))}
    </Section>
  );
}

export function PendingPage({ counts, waitingForMe, waitingForOthers, ...paging }: Props): VNode {
  return (
    <PlansPage title="Pending" counts={counts}>
      {paging.total === 0 && (
        <Empty emoji="🕊️" title="Nobody is waiting">
          Invitations and requests stay here until they are answered and done.
        </Empty>
      )}
      <Side title="Your turn" items={waitingForMe} />
      <Side title="Waiting for others" items={waitingForOthers} />
      <Pager {...paging} />
    </PlansPage>
  );
}
