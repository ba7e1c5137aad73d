import { notify } from '../../../domain/notifications.ts';
import { announce } from '../../../engine/changes/events.ts';
import type { Services } from '../../../engine/context.ts';
import { repeat, stopAll } from '../../../engine/housekeeping.ts';
import { mapPaced } from '../../../lib/pacing.ts';
import { clip, counted, quote } from '../../../lib/text/wording.ts';
import { DAY, HOUR } from '../../../lib/time/durations.ts';
import type { Row } from '../../../store/capture.ts';
import type { Unreadable } from '../ics/read.ts';
import { forgetUnusedAddresses } from './addresses.ts';
import { type CopiedEvent, copiedEvent, replaceCopy } from './copy.ts';
import { FetchError, fetchCalendar, publicTransport, type Transport, type Validators } from './fetch.ts';
import { audienceOf, SUBSCRIPTIONS_PATH, type SubscriptionRow } from './rows.ts';

const CHECK_MS = 2000;
const MAX_IN_FLIGHT = 4;
const MAX_NAMED = 3;

type Due = SubscriptionRow &
  Validators & { address: string; zone: string; failingSince: number | null; nextAt: number | null };

// A new subscription has no fetch, and so comes first.
const DUE = `
  SELECT s.*, a.address, f.etag, f.lastModified, f.failingSince, f.nextAt, ifnull(m.timezone, r.timezone) AS zone
  FROM subscriptions s LEFT JOIN subscriptionFetches f ON f.subscriptionId = s.id
    CROSS JOIN subscriptionAddresses a ON a.subscriptionId = s.id
    CROSS JOIN members m ON m.id = s.memberId CROSS JOIN rooms r ON r.id = s.roomId
  WHERE ifnull(f.nextAt, 0) <= ? AND 'plans' IN (SELECT value FROM json_each(r.features))
  ORDER BY f.nextAt LIMIT ${MAX_IN_FLIGHT}`;

function describeLeftOut(unreadable: Unreadable[]): string | null {
  const some = unreadable.slice(0, MAX_NAMED).map(({ title, why }) => `${quote(clip(title, 60))}: ${why}`);
  return some.length > 0 ? `${counted(unreadable.length, 'event')} could not be read. ${some.join(' ')}` : null;
}

/** What to note of a fetch, and the events if there are new ones. */
async function attempt(
  services: Services,
  due: Due,
  transport: Transport,
): Promise<{ state: Row; events?: CopiedEvent[] }> {
  const { CalendarError, readIcs } = await import('../ics/read.ts');
  const now = services.clock();
  const good = { fetchedAt: now, failingSince: null, problem: null };
  try {
    const fetched = await fetchCalendar(due.address, due, transport, services.stopping);
    if (fetched === 'unchanged') return { state: good };
    const { text, ...validators } = fetched;
    const { events, unreadable } = await readIcs(text, due.zone, now);
    if (events.length === 0 && unreadable.length > 0) throw new FetchError('None of its events can be read.');
    const { host, pathname, search } = new URL(due.address);
    const shown = events.filter(({ cancelled }) => !cancelled);
    return {
      state: { ...good, ...validators, leftOut: describeLeftOut(unreadable) },
      events: await mapPaced({ charge() {} }, shown, (event) => copiedEvent(event, host + pathname + search)),
    };
  } catch (error) {
    const isExpected = error instanceof FetchError || error instanceof CalendarError;
    if (!isExpected) services.log.error({ err: error, subscriptionId: due.id }, 'A calendar could not be read');
    return {
      state: { failingSince: due.failingSince ?? now, problem: isExpected ? error.message : 'It could not be read.' },
    };
  }
}

function hasNowFailedForADay({ failingSince, nextAt }: Due, now: number): boolean {
  const lastTried = Number(nextAt) - HOUR;
  return failingSince !== null && lastTried < failingSince + DAY && now >= failingSince + DAY;
}

async function refresh(services: Services, due: Due, transport: Transport): Promise<void> {
  const { store, clock, stopping } = services;
  const { state, events } = await attempt(services, due, transport);
  if (stopping.aborted) return;
  await store.write(() => {
    const row = store.find<SubscriptionRow>('subscriptions', { id: due.id });
    if (!row) return;
    const key = { subscriptionId: row.id };
    if (events) replaceCopy(services, row.id, events);
    const columns = { ...state, nextAt: clock() + HOUR };
    if (store.has('subscriptionFetches', key)) store.update('subscriptionFetches', key, columns);
    // Without its events, as after a removal that was undone meanwhile, "unchanged" is of no use.
    else if (events || state.problem) store.insert('subscriptionFetches', { ...key, ...columns });
    if (state.problem && hasNowFailedForADay(due, clock()))
      notify(services, row.memberId, {
        text: `The calendar ${quote(row.name)} has not been updated for a day.`,
        url: SUBSCRIPTIONS_PATH,
      });
    announce(services, { type: 'refresh', roomId: row.roomId, audience: audienceOf(row) });
  });
}

/** Fetches each calendar that is new or was last tried an hour ago. A failure leaves its events as they are. */
export async function refreshSubscriptions(services: Services, transport?: Transport): Promise<void> {
  const { store, clock, stopping } = services;
  while (!stopping.aborted) {
    const due = store.all<Due>(DUE, clock());
    if (due.length === 0) return;
    const used = transport ?? (await publicTransport());
    await Promise.all(due.map((one) => refresh(services, one, used)));
  }
}

export function startRefreshing(services: Services): () => Promise<void> {
  const stops = [
    repeat(services, CHECK_MS, () => refreshSubscriptions(services)),
    repeat(services, HOUR, () => forgetUnusedAddresses(services)),
  ];
  return stopAll(stops);
}
