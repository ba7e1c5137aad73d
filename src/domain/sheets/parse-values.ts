import { readDate, readTime, type ZonedNow } from '../../engine/input/formats.ts';
import { addDays } from '../../lib/time/days.ts';
import { clockTime, localParts } from '../../lib/time/zones.ts';

export const DATE_ORDERS = ['day_first', 'month_first'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** A cell that cannot be read. Its message follows the cell's value, and says how to put it right. */
export class Unreadable {
  readonly message: string;
  readonly hint: string | undefined;

  constructor(message: string, hint?: string) {
    this.message = message;
    this.hint = hint;
  }
}

/** Full-width digits and marks as plain ones. Empty for text too long to be a number or a day. */
export function plainDigits(text: string): string {
  return text.length > 80 ? '' : text.normalize('NFKC').replace('−', '-');
}

// With dashes, 27-01-02 could also begin with its year.
const YEAR_LAST = /^(\d\d?)(?:([/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)|-(\d\d?)-(\d{4}))\b/;
const CLOCK = /(?:T|,? )(\d\d?:\d\d)(?::\d\d(?:\.\d+)?)?( ?[ap]m)?(Z| ?UTC|[+-]\d\d:?\d\d)?(?= \d{4}$|$)/i;

/** The order that a file's dates show, if some can be read in only one way and those agree. */
export function inferDateOrder(dates: Iterable<string>): DateOrder | undefined {
  const orders = new Set<DateOrder>();
  for (const text of dates) {
    const match = YEAR_LAST.exec(plainDigits(text));
    if (Number(match?.[1]) > 12) orders.add('day_first');
    if (Number(match?.[3] ?? match?.[5]) > 12) orders.add('month_first');
  }
  return orders.size === 1 ? [...orders][0] : undefined;
}

function fullYear(year: string): string {
  return year.length === 4 ? year : `${year < '70' ? 20 : 19}${year}`;
}

function yearFirst(text: string, order: DateOrder | undefined): string {
  const match = YEAR_LAST.exec(text);
  if (match?.[0] !== text) {
    return text
      .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')
      .replace(/(?<=^\d\d?-[a-z]+-)\d\d$/i, (year) => fullYear(year));
  }
  const [first, second] = [Number(match[1]), Number(match[3] ?? match[5])];
  // Wherever dates are written with dots, the day comes first.
  const known = order ?? (match[2] === '.' || first === second ? 'day_first' : undefined);
  if (!known) {
    throw new Unreadable(
      'could have the day or the month first. Say which, or write the dates as YYYY-MM-DD',
      `Give dateOrder: ${DATE_ORDERS.join(' or ')}.`,
    );
  }
  const year = fullYear((match[4] ?? match[6]) as string);
  return known === 'day_first' ? `${year}-${second}-${first}` : `${year}-${first}-${second}`;
}

/** Spreadsheets count days from the end of 1899, with the time as the fraction. */
function fromDayNumber(number: number): { date: string; time?: string } {
  const minutes = Math.round(number * 1440);
  const date = addDays('1899-12-30', Math.floor(minutes / 1440));
  const time = clockTime(minutes % 1440);
  return time === '00:00' ? { date } : { date, time };
}

/** A day as a spreadsheet or a person writes it, and its time if that is not midnight, which stands for the day. */
export function readDay(cell: string, order: DateOrder | undefined, moment: ZonedNow): { date: string; time?: string } {
  const text = plainDigits(cell);
  if (/^[2-7]\d{4}([.,]\d+)?$/.test(text)) return fromDayNumber(readDecimal(text));
  const [clock = '', hours, half = '', zone] = CLOCK.exec(text) ?? [];
  const date = readDate(yearFirst(text.replace(clock, ''), order), moment);
  const time = hours && readTime(hours + half);
  if (!date || (hours && !time)) throw new Unreadable('is not a day that exists. Write it as YYYY-MM-DD');
  if (!time || time === '00:00') return { date };
  if (!zone) return { date, time };
  const instant = Date.parse(`${date}T${time}${zone.replace(/ ?UTC|z/i, 'Z').replace(/(?<=[+-]\d\d)(?=\d)/, ':')}`);
  if (Number.isNaN(instant)) throw new Unreadable('names a time zone that does not exist');
  const local = localParts(instant, moment.zone);
  return local.time === '00:00' ? { date: local.date } : local;
}

/** A number with a decimal point or comma, and no thousands. */
export function readDecimal(text: string): number {
  const number = plainDigits(text).replace(',', '.');
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(number) ? Number(number) : Number.NaN;
}

/** Whether an amount's one mark could be a decimal mark or stand between thousands. */
export function isAmbiguousAmount(text: string): boolean {
  return /^[1-9]\d{0,2}[.,]\d{3}$/.test(text);
}

export function readAmount(text: string): number {
  if (/^free$/i.test(text)) return 0;
  const bare = plainDigits(text)
    .replace(/\p{Sc}|^[A-Z]{3}|[A-Z]{3}$/gu, '')
    .trim()
    .replace(/(?<=\d)[\s'’](?=\d{3})/g, '');
  if (isAmbiguousAmount(bare)) {
    const [whole, rest] = bare.split(/[.,]/);
    throw new Unreadable(`could be ${whole}${rest} or about ${whole}. Write ${whole}${rest}, or give two decimals`);
  }
  const thousands = /^[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?$/.exec(bare)?.[1];
  return readDecimal(thousands ? bare.replaceAll(thousands, '') : bare);
}

export function readFlag(text: string): boolean | undefined {
  if (/^(true|yes|y|1|x|done|completed?|watched|seen|[✓✔✅☑]\ufe0f?)$/iu.test(text)) return true;
  return /^(false|no|n|0|☐|open|not yet|not started|in progress|to ?do|to watch)$/i.test(text) ? false : undefined;
}

export function isPlaceholder(text: string): boolean {
  return /^(-+|[–—?]|#?n\/?a|nan|null|none|\\n)$/i.test(text);
}
