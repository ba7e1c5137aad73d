import { z } from 'zod';
import { memberName } from '../../../domain/members.ts';
import { UndoConflict } from '../../../engine/changes/conflicts.ts';
import type { Context } from '../../../engine/context.ts';
import { notFound } from '../../../engine/refusal.ts';
import { type Audience, asideField, defineThing, flagField } from '../../../engine/table.ts';
import { quote } from '../../../lib/text/wording.ts';
import { isoInstant } from '../../../lib/time/zones.ts';
import { fromOutside } from '../authors.ts';

export const SUBSCRIPTIONS_PATH = '/plans/calendars';
export const MAX_SUBSCRIPTIONS = 20;

export interface SubscriptionRow {
  id: number;
  roomId: number;
  memberId: number;
  name: string;
  household: number;
  trusted: number;
  viaAi: string | null;
}

interface LastFetch {
  fetchedAt: number | null;
  failingSince: number | null;
  problem: string | null;
  leftOut: string | null;
}

export function audienceOf({ household, memberId }: SubscriptionRow): Audience {
  return household ? 'room' : [memberId];
}

export const subscriptions = defineThing<SubscriptionRow>({
  name: 'subscriptions',
  thing: 'calendar subscription',
  path: () => SUBSCRIPTIONS_PATH,
  audience: audienceOf,
  isSharedBy: (before, after) => before.household === 0 && after.household === 1,
  title: ({ name }) => name,
  context: ['name'],
  fields: {
    name: { label: 'Name' },
    household: flagField('On the household’s calendar', 'household'),
    trusted: asideField('Trusted', 'trusted'),
  },
  mark: 'viaAi',
  waitsAs: ({ before, after }) => [
    ...(after ? [] : (['delete'] as const)),
    // Its address is fetched, and could carry anything to whoever runs that server.
    ...(before ? [] : (['outside'] as const)),
    ...(after?.trusted && !before?.trusted ? (['security'] as const) : []),
  ],
  checkUndo({ store, member }, { before, after }) {
    if (!after) return;
    if (!store.has('subscriptionAddresses', { subscriptionId: after.id }))
      throw new UndoConflict(`The address of ${quote(after.name)} is no longer kept. Subscribe to it again.`);
    if (before && after.memberId !== member.id)
      throw new UndoConflict(`Only whoever subscribed to ${quote(after.name)} can change it.`);
  },
});

export function isVisible({ member }: Context, { household, memberId }: SubscriptionRow): boolean {
  return household ? member.role !== 'guest' : memberId === member.id;
}

export function subscriptionsOfRoom({ store, room }: Context): SubscriptionRow[] {
  return store.all<SubscriptionRow>('SELECT * FROM subscriptions WHERE roomId = ? ORDER BY id', room.id);
}

export function visibleSubscriptions(ctx: Context): SubscriptionRow[] {
  return subscriptionsOfRoom(ctx).filter((row) => isVisible(ctx, row));
}

export function findSubscription(ctx: Context, id: number): SubscriptionRow {
  const row = visibleSubscriptions(ctx).find((one) => one.id === id);
  if (!row) throw notFound('subscription', id, 'get_subscriptions gives the ids.');
  return row;
}

/** A guest's trust counts only for themselves. */
export function isFromOutside(ctx: Context, { trusted, memberId }: SubscriptionRow): true | undefined {
  return trusted ? fromOutside(ctx, memberId) : true;
}

export const subscriptionSchema = z
  .strictObject({
    id: z.int(),
    name: z.string(),
    household: z.boolean(),
    trusted: z.boolean(),
    by: z.string(),
    events: z.int(),
    fetchedAt: z.string().optional().describe('When it was last found up to date'),
    failingSince: z.string().optional(),
    problem: z.string().optional(),
    leftOut: z.string().optional(),
    viaAi: z.string().optional(),
    fromOutside: z.literal(true).optional(),
  })
  .meta({ record: 'subscription' });
export type SubscriptionRecord = z.output<typeof subscriptionSchema>;

export function subscriptionRecord(ctx: Context, row: SubscriptionRow): SubscriptionRecord {
  const { store, member } = ctx;
  const last = store.find<LastFetch>('subscriptionFetches', { subscriptionId: row.id });
  const isOwn = row.memberId === member.id;
  // It may name events that are marked private.
  const leftOut = (isOwn && last?.leftOut) || undefined;
  const count = 'SELECT count(*) FROM subscribedEvents WHERE subscriptionId = ? AND (? OR NOT private)';
  return {
    id: row.id,
    name: row.name,
    household: row.household === 1,
    trusted: row.trusted === 1,
    by: memberName(ctx, row.memberId),
    events: store.count(count, row.id, Number(isOwn)),
    fetchedAt: last?.fetchedAt ? isoInstant(last.fetchedAt) : undefined,
    failingSince: last?.failingSince ? isoInstant(last.failingSince) : undefined,
    problem: last?.problem ?? undefined,
    leftOut,
    viaAi: row.viaAi ?? undefined,
    fromOutside: leftOut ? isFromOutside(ctx, row) : undefined,
  };
}
