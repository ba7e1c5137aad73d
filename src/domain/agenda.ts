import { z } from 'zod';
import { mayRead } from '../engine/access/permissions.ts';
import type { Outcome } from '../engine/action.ts';
import type { AgendaItem, DateRange } from '../engine/agenda.ts';
import { type Context, today } from '../engine/context.ts';
import type { Feature } from '../engine/feature.ts';
import { idOf, line } from '../engine/input/fields.ts';
import { invalidField } from '../engine/refusal.ts';
import { MAX_REPLY_LENGTH } from '../engine/safety/deliver.ts';
import { forEachPaced } from '../lib/pacing.ts';
import { fold } from '../lib/text/folding.ts';
import { matchNames } from '../lib/text/matching.ts';
import { counted, quote } from '../lib/text/wording.ts';
import { daysBetween, widened } from '../lib/time/days.ts';
import { formatDate } from '../lib/time/formatting.ts';
import { ZONE_MARGIN } from '../lib/time/zones.ts';
import { Agenda } from './agenda-days.ts';
import { visibleMembers } from './members.ts';
import { onlyOne } from './names.ts';
import { fillReply, nextPage, paginate } from './pagination.ts';

const MAX_OVERDUE = 20;
const MAX_RANGE_DAYS = 366;
/** Far more than fit in a reply. */
const ITEMS_FOR_A_REPLY = 3000;
/** Leaves room for the rest of a reply, so that it need not be made again from fewer. */
const ITEMS_LENGTH = 0.85 * MAX_REPLY_LENGTH;

/** Refuses a range that is backwards or over a year. `end` names the input field that holds its last day. */
export function checkRange({ from, to }: DateRange, end = 'to'): DateRange {
  if (to < from)
    throw invalidField(
      end,
      (name) => `${name(end)} (${formatDate(to)}) is before the first day (${formatDate(from)}).`,
    );
  if (daysBetween(from, to) >= MAX_RANGE_DAYS) {
    throw invalidField(end, `A range can be ${MAX_RANGE_DAYS} days at most. Ask for a year at a time.`);
  }
  return { from, to };
}

/** The features whose things the actor may see on the calendar. */
export function readableFeatures(ctx: Context): Feature[] {
  return ctx.registry.features.filter((feature) => feature.agenda && mayRead(ctx, feature));
}

function isFor(ctx: Context, person: number | undefined, { shared }: Feature, people?: number[]): boolean {
  return person === undefined || (people?.includes(person) ?? (shared || person === ctx.member.id));
}

/** Everything that the actor may see in a range, or only what is on for one person. */
export async function loadAgenda(ctx: Context, range: DateRange, person?: number, readable?: number): Promise<Agenda> {
  const agenda = new Agenda(checkRange(range), ctx.zone, readable);
  // The room's days are not the reader's.
  const asked = ctx.zone === ctx.room.timezone ? range : widened(range, ZONE_MARGIN);
  for (const feature of readableFeatures(ctx)) {
    await forEachPaced(ctx, feature.agenda?.(ctx, feature.shared ? asked : range) ?? [], (scheduled) => {
      if (scheduled && isFor(ctx, person, feature, scheduled.people))
        agenda.add(scheduled, scheduled.zone ?? (feature.shared ? ctx.room.timezone : ctx.zone));
    });
  }
  return agenda;
}

/** The latest things that are overdue, oldest first. None unless the range holds today. */
export function overdueIn(ctx: Context, { from, to }: DateRange, person?: number): AgendaItem[] {
  const date = today(ctx);
  if (date < from || date > to) return [];
  return readableFeatures(ctx)
    .flatMap((feature) =>
      (feature.overdue?.(ctx, date, MAX_OVERDUE) ?? []).filter((item) => isFor(ctx, person, feature, item.people)),
    )
    .sort((a, b) => a.date.localeCompare(b.date))
    .slice(-MAX_OVERDUE);
}

export const personFilter = line(80).optional().describe('Only what is on for this person').meta({ label: 'Person' });

/** The id of the member whom `personFilter` names. */
function personIn(ctx: Context, wanted: string | undefined): number | undefined {
  if (wanted === undefined) return undefined;
  if (fold(wanted) === 'me') return ctx.member.id;
  const { matches } = matchNames(wanted, visibleMembers(ctx), ({ name, handle }) => [name, `@${handle}`], [
    'plain',
    'word',
  ]);
  const member = onlyOne('member', wanted, matches);
  if (member) return member.id;
  throw invalidField('person', `Nobody in the household is called ${quote(wanted)}.`, 'list_members gives the names.');
}

/** What `agendaOutcome` takes. */
export async function prepareAgenda(
  ctx: Context,
  range: DateRange,
  name?: string,
): Promise<{ agenda: Agenda; person?: number }> {
  const person = personIn(ctx, name);
  return { agenda: await loadAgenda(ctx, range, person, ITEMS_FOR_A_REPLY), person };
}

/** An `AgendaItem` in a result. `type` is the kind of record that `id` belongs to. */
const agendaItemSchema = z
  .strictObject({
    type: z.string(),
    id: z.int(),
    subEventId: idOf('subEvent').optional(),
    occurrence: z.string().optional().describe('Its original day in a series'),
    title: z.string(),
    emoji: z.string().optional(),
    time: z.string().optional(),
    endTime: z.string().optional(),
    endDate: z.string().optional(),
    startDate: z.string().optional().describe('Its first day, if that is earlier'),
    place: z.string().optional(),
    status: z.enum(['done', 'pending']).optional(),
    who: z.string().optional(),
    declined: z.array(z.string()).optional(),
    household: z.literal(true).optional(),
    toAnswer: z.strictObject({ id: z.int() }).meta({ record: 'commitment' }).optional(),
    viaAi: z.string().optional(),
    fromOutside: z.literal(true).optional(),
  })
  .meta({ recordIn: 'type' });

/** What `byDay` gives. */
export const agendaDaysSchema = z.array(z.strictObject({ date: z.string(), items: z.array(agendaItemSchema) }));

export const agendaSchema = z.strictObject({
  from: z.string(),
  to: z.string(),
  overdue: z.array(agendaItemSchema.extend({ date: z.string() }).meta({ recordIn: 'type' })).optional(),
  days: agendaDaysSchema,
  ...nextPage.from,
});

type BriefAgendaItem = z.output<typeof agendaItemSchema>;
type AgendaDays = z.output<typeof agendaDaysSchema>;

interface Dated {
  date: string;
  item: BriefAgendaItem;
}

/** Without what only a page or the feed needs. */
function* brief(items: Iterable<AgendaItem>): Generator<Dated> {
  for (const { date, zone: _zone, path: _path, details: _details, people: _people, ...item } of items)
    yield { date, item };
}

function grouped(items: Iterable<Dated>): AgendaDays {
  const days = new Map<string, BriefAgendaItem[]>();
  for (const { date, item } of items) {
    const day = days.get(date) ?? [];
    days.set(date, day);
    day.push(item);
  }
  return [...days].map(([date, dayItems]) => ({ date, items: dayItems }));
}

export function byDay(items: AgendaItem[]): AgendaDays {
  return grouped(brief(items));
}

/** The days of a range that have something on. A reply that is too long ends after a whole day, and says where to go on. */
export function agendaOutcome(
  ctx: Context,
  { agenda, person }: { agenda: Agenda; person?: number },
): Outcome<z.output<typeof agendaSchema>> {
  const { range, total } = agenda;
  const { rows, next } = fillReply(brief(agenda.items()), ({ item }) => item, ITEMS_LENGTH);
  const late = [...brief(overdueIn(ctx, range, person))].map(({ date, item }) => ({ ...item, date }));
  const overdue = late.length > 0 ? late : undefined;
  const lateNote = overdue ? ` Overdue: ${late.length}${late.length === MAX_OVERDUE ? ' or more' : ''}.` : '';
  const summary = `${counted(total, 'thing')} from ${formatDate(range.from)} to ${formatDate(range.to)}.${lateNote}`;
  const firstDayCut = (shown: Dated[]): string | undefined => (rows[shown.length] ?? next)?.date;
  const nextFrom = (shown: Dated[]): string | undefined => {
    const cut = firstDayCut(shown);
    // Starting again at a day that alone is too long would never get past it.
    return cut && cut === shown[0]?.date ? agenda.dates.find((date) => date > cut) : cut;
  };
  return paginate('from', rows, nextFrom, (shown) => {
    const cut = firstDayCut(shown);
    const crowded = cut !== undefined && cut === shown[0]?.date;
    return {
      summary: crowded ? `${summary} Only the first ${shown.length} of ${formatDate(cut)} fit.` : summary,
      result: { ...range, overdue, days: grouped(crowded ? shown : shown.filter(({ date }) => date !== cut)) },
    };
  });
}
