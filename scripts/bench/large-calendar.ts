import { createKey } from '../../src/auth/keys.ts';
import type { Actor } from '../../src/engine/access/actor.ts';
import type { Engine } from '../../src/engine/call.ts';
import { dateOfDay, dayNumber } from '../../src/lib/time/days.ts';
import { startOurlist } from '../support/child.ts';
import { median } from '../support/report.ts';
import { exchange, type HttpReply, type HttpRequest } from './client.ts';
import { restCall } from './requests.ts';
import { UNHINDERED } from './rooms.ts';
import { signedIn } from './sessions.ts';
import { isPage, REST } from './surfaces.ts';
import type { Timing } from './time-call.ts';

const SERIES = 500;
const READS = 41;
const YEARS = 20;
const LAST_DAY = dayNumber('2030-12-31');
const RULES = ['YEARLY', 'WEEKLY;COUNT=30', 'YEARLY', 'MONTHLY;BYDAY=2TU', 'WEEKLY;INTERVAL=2;BYDAY=MO,TH'];

/** A month in which every series that has no end is running. */
const BUSY_MONTH = { from: '2030-12-01', to: '2030-12-31' };

const compact = (day: number): string => dateOfDay(day).replaceAll('-', '');

function eventLines(n: number, total: number): string[] {
  const day = LAST_DAY - ((n * 7919) % (YEARS * 365));
  const at = (name: string, date: number, hour: number): string =>
    `${name};TZID=Europe/Berlin:${compact(date)}T${10 + (n % 9) + hour}3000`;
  const rule = n < total - SERIES ? undefined : RULES[n % RULES.length];
  const isWholeDay = rule === 'YEARLY' || n % 7 === 0;
  const event = (...lines: string[]): string[] => [
    'BEGIN:VEVENT',
    `UID:${n}-4f1c9a7e2b@calendar.example`,
    'DTSTAMP:20300101T000000Z',
    'STATUS:CONFIRMED',
    `SUMMARY:Appointment ${n}`,
    'LOCATION:Town hall\\, Zürich',
    'DESCRIPTION:Bring the form\\, and take the early train.',
    ...lines,
    'END:VEVENT',
  ];
  const times = isWholeDay ? [`DTSTART;VALUE=DATE:${compact(day)}`] : [at('DTSTART', day, 0), at('DTEND', day, 1)];
  if (!rule?.includes('COUNT') || isWholeDay) return event(...times, ...(rule ? [`RRULE:FREQ=${rule}`] : []));
  return [
    ...event(...times, `RRULE:FREQ=${rule}`, at('EXDATE', day + 7, 0)),
    ...event(at('RECURRENCE-ID', day + 14, 0), at('DTSTART', day + 15, 0), at('DTEND', day + 15, 1)),
  ];
}

/** Twenty years of events, 500 of them series. Four in five of those never end. */
export function largeCalendar(total: number): string {
  const events = Array.from({ length: total }, (_, n) => eventLines(n, total).join('\r\n'));
  return ['BEGIN:VCALENDAR', 'VERSION:2.0', ...events, 'END:VCALENDAR'].join('\r\n');
}

/** The median round trip, on a server that has just started. No pause can be longer than the whole. */
async function timeRead(engine: Engine, request: HttpRequest, isRight: (reply: HttpReply) => boolean): Promise<Timing> {
  const server = await startOurlist(engine.config.dataFolder);
  try {
    const reads: { total: number; cpu: number }[] = [];
    while (reads.length < READS) {
      const [before, startedAt] = [await server.usage(), performance.now()];
      const reply = await exchange(server.url, request);
      if (!isRight(reply)) throw new Error(reply.text);
      reads.push({ total: performance.now() - startedAt, cpu: ((await server.usage()).cpu - before.cpu) / 1000 });
    }
    const total = median(reads.map((read) => read.total));
    return { total, cpu: median(reads.map((read) => read.cpu)), pause: total };
  } finally {
    await server.stop();
  }
}

/** The busy month, for an agent and for a person. */
export async function timeMonth(engine: Engine, { member }: Actor): Promise<Record<string, Timing>> {
  const settings = { name: 'Benchmark', scopes: engine.registry.presetScopes('full'), ...UNHINDERED };
  const { key } = await engine.store.write(() => createKey(engine, member.id, settings));
  const { headers } = await signedIn(engine, member.id);
  return {
    'a month of get_agenda': await timeRead(engine, restCall(key, 'get_agenda', BUSY_MONTH), REST.succeeded),
    'a month, as a page': await timeRead(engine, { path: `/calendar?date=${BUSY_MONTH.from}`, headers }, isPage),
  };
}
