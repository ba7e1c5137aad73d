import { hash } from 'node:crypto';
import { type Meter, Pacer } from '../../../lib/pacing.ts';
import { RuleError } from '../../../lib/time/rrule.ts';
import { CalendarError, type Component, readCalendars } from './components.ts';
import { type OutsideEvent, type Source, sequenceOf, titleOf } from './event.ts';
import { assemble, singleEvent } from './series.ts';
import { UnknownZone, type ZoneSettings, Zones } from './zones.ts';

export { CalendarError };

const MAX_EVENTS = 20_000;
const MAX_SERIES = 2000;
const MAX_EXCEPTIONS = 50_000;
/** Alarms and a zone's observances are components too. */
const MAX_COMPONENTS = 150_000;
const MAX_CHARACTERS = 20_000_000;
const MAX_ZONE_SEARCHES = 500;
/** Several times what the largest calendar takes. Each rule is bounded, but a file can hold thousands of costly ones. */
const MAX_CPU_MS = 8000;
const MAX_UNREADABLE = 200;
/** A UID shorter than this, such as "17", is unique only within its calendar. */
const GLOBAL_UID_LENGTH = 12;
const MAX_UID_LENGTH = 255;

export interface Unreadable {
  title: string;
  why: string;
  /** The zone's name, if that is what is unknown. */
  zone?: string;
}

export interface Reading {
  events: OutsideEvent[];
  unreadable: Unreadable[];
  /** The titles of the events whose notes were too long. */
  shortened: string[];
  /** How many to-dos and journal entries it holds, which are not read. */
  others: number;
}

const digest = (text: string): string => hash('sha256', text, 'base64url').slice(0, 22);
const tooMany = (max: number, what: string): CalendarError =>
  new CalendarError(`A calendar can have ${max.toLocaleString('en')} ${what} at most.`);

/** A property that is only compared, and so need not be readable. */
function lenient(read: () => string | undefined): string {
  try {
    return read() ?? '';
  } catch {
    return '';
  }
}

const textIn = (event: Component, name: string): string => lenient(() => event.text(name));
const contentKey = (event: Component): string => digest(`${textIn(event, 'DTSTART')} ${textIn(event, 'SUMMARY')}`);
const stampOf = (event: Component): string => textIn(event, 'LAST-MODIFIED') || textIn(event, 'DTSTAMP');

function oldestFirst(events: Component[]): Component[] {
  if (events.length < 2) return events;
  return events
    .map((event) => ({ event, sequence: sequenceOf(event), stamp: stampOf(event) }))
    .sort((a, b) => a.sequence - b.sequence || Number(a.stamp > b.stamp) - Number(a.stamp < b.stamp))
    .map(({ event }) => event);
}

/** Events with one UID are versions of one event, or, from many councils and clubs, different events. */
function* distinct(uid: string, events: Component[]): Generator<undefined, [string, Component][]> {
  const sorted = oldestFirst(events);
  const latest = sorted.at(-1);
  if (!latest || sorted.length === 1) return latest ? [[uid, latest]] : [];
  const [sequence, stamp] = [sequenceOf(latest), stampOf(latest)];
  const kept = new Map<string, Component>();
  for (const event of sorted) {
    if (sequenceOf(event) === sequence || stampOf(event) >= stamp) kept.set(contentKey(event), event);
    yield;
  }
  return [...kept].map(([key, event]) => [kept.size > 1 ? `${uid}/${key}` : uid, event]);
}

function* byUid(calendar: Component): Generator<undefined, Map<string, Component[]>> {
  const scope = digest(`${textIn(calendar, 'PRODID')} ${textIn(calendar, 'X-WR-CALNAME')}`);
  const groups = new Map<string, Component[]>();
  for (const event of calendar.children) {
    if (event.name !== 'VEVENT') continue;
    const given = textIn(event, 'UID') || contentKey(event);
    const uid =
      given.length < GLOBAL_UID_LENGTH ? `${scope}/${given}` : given.length > MAX_UID_LENGTH ? digest(given) : given;
    if (!groups.get(uid)?.push(event)) groups.set(uid, [event]);
    yield;
  }
  return groups;
}

class Reader {
  readonly #settings: ZoneSettings;
  readonly #events = new Map<string, OutsideEvent>();
  readonly #unreadable: Unreadable[] = [];
  readonly #shortened = new Set<string>();
  readonly #totals = { series: 0, exceptions: 0, characters: 0, broken: 0 };

  constructor(settings: ZoneSettings) {
    this.#settings = settings;
  }

  *read(text: string): Generator<undefined, Reading> {
    const calendars = yield* readCalendars(text, MAX_COMPONENTS);
    const parts = calendars.flatMap(({ children }) => children);
    if (parts.filter((part) => part.name === 'VEVENT' && !part.count('RECURRENCE-ID')).length > MAX_EVENTS)
      throw tooMany(MAX_EVENTS, 'events');
    for (const calendar of calendars) {
      const zones = new Zones(calendar, this.#settings);
      const source = { zones, cancels: calendar.keyword('METHOD') === 'CANCEL', shortened: this.#shortened };
      for (const [uid, events] of yield* byUid(calendar)) yield* this.#group(uid, events, source);
      yield;
    }
    return {
      events: [...this.#events.values()],
      unreadable: this.#unreadable,
      shortened: [...this.#shortened],
      others: parts.filter(({ name }) => name === 'VTODO' || name === 'VJOURNAL').length,
    };
  }

  /** The VEVENTs of one UID: overrides, which have a RECURRENCE-ID, and masters, which have none. */
  *#group(uid: string, events: Component[], source: Source): Generator<undefined> {
    const overrides = oldestFirst(events.filter((event) => textIn(event, 'RECURRENCE-ID')));
    const isOverride = new Set(overrides);
    const masters = yield* distinct(
      uid,
      events.filter((event) => !isOverride.has(event)),
    );
    const repeating = masters.findLast(([, event]) => event.count('RRULE')) ?? masters.at(-1);
    for (const master of masters) {
      const [key, event] = master;
      try {
        this.#keep(yield* assemble(key, event, master === repeating ? overrides : [], source));
      } catch (error) {
        this.#leaveOut(event, error);
      }
      yield this.#checkLimits();
    }
    // Whoever is invited to one occurrence gets it without its series.
    for (const event of repeating ? [] : overrides) {
      try {
        this.#keep([singleEvent(`${uid}/${digest(textIn(event, 'RECURRENCE-ID'))}`, event, source)]);
      } catch (error) {
        this.#leaveOut(event, error);
      }
      yield this.#checkLimits();
    }
  }

  #keep(events: OutsideEvent[]): void {
    for (const event of events) {
      // One event can be in several calendars of an export. It is private if any of them says so.
      const duplicate = this.#events.get(event.uid);
      if (duplicate?.isPrivate || (duplicate && !event.isPrivate && duplicate.timing.rule)) continue;
      this.#events.set(event.uid, event);
      this.#totals.series += Number(event.timing.rule !== null);
      this.#totals.exceptions += event.exceptions.length;
      this.#totals.characters += event.texts.notes?.length ?? 0;
    }
  }

  #leaveOut(event: Component, error: unknown): void {
    if (!(error instanceof CalendarError || error instanceof RuleError)) throw error;
    const zone = error instanceof UnknownZone ? error.zone : undefined;
    if (!zone) this.#totals.broken++;
    this.#unreadable.push({ title: lenient(() => titleOf(event)), why: error.message, zone });
  }

  #checkLimits(): undefined {
    const { series, exceptions, characters, broken } = this.#totals;
    if (this.#events.size > MAX_EVENTS) throw tooMany(MAX_EVENTS, 'events');
    if (series > MAX_SERIES) throw tooMany(MAX_SERIES, 'repeating events');
    if (exceptions > MAX_EXCEPTIONS) throw tooMany(MAX_EXCEPTIONS, 'skipped or changed occurrences');
    if (characters > MAX_CHARACTERS) throw tooMany(MAX_CHARACTERS, 'characters of notes');
    if (broken > MAX_UNREADABLE) throw new CalendarError(`More than ${MAX_UNREADABLE} of its events cannot be read.`);
  }
}

/** Reads an .ics text, with pauses. Times without a zone are taken to be in `zone`. Throws a `CalendarError`. */
export async function readIcs(text: string, zone: string, now: number, meter?: Meter): Promise<Reading> {
  const settings = { zone, year: new Date(now).getUTCFullYear(), searchesLeft: MAX_ZONE_SEARCHES };
  const steps = new Reader(settings).read(text);
  const pacer = new Pacer(meter);
  let [spent, since] = [0, process.cpuUsage()];
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    if (!pacer.due) continue;
    spent += process.cpuUsage(since).user / 1000;
    if (spent > MAX_CPU_MS) throw new CalendarError('Its repeats take too long to work out.');
    await pacer.pause();
    since = process.cpuUsage();
  }
}
