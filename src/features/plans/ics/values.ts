import ICAL from 'ical.js';
import { clip, quote } from '../../../lib/text/wording.ts';
import { HOUR, MINUTE } from '../../../lib/time/durations.ts';
import { CalendarError, type Property } from './components.ts';

/** A day, or a time on some clock, as the file has it. */
export interface DateTimeValue {
  date: string;
  /** `HH:MM`. */
  time?: string;
  utc: boolean;
  tzid?: string;
}

const DATE_TIME = /^(\d{4})-?(\d\d)-?(\d\d)(?:T(?:([01]\d|2[0-3]):?([0-5]\d)(?::?[0-6]\d)?)?)?(Z)?$/i;
const DURATION = /^[+-]?P(?=.*\d)(\d{1,4}W)?(\d{1,5}D)?(T(\d{1,6}H)?(\d{1,7}M)?(\d{1,9}S)?)?$/;
/** Apple and Outlook put a birthday without a year in 1604 or 1601. */
const YEARS = { first: 1600, last: 9000 };
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it is there to remove.
const CONTROL = /[\0-\x08\v\f\r\x0e-\x1f\x7f]/g;

const shown = (value: string): string => quote(clip(value, 40));

export function readDateTime({ value, tzid }: Property): DateTimeValue {
  const [, year, month, day, hour, minute, utc] = DATE_TIME.exec(value.trim()) ?? [];
  const date = `${year}-${month}-${day}`;
  if (new Date(date).getUTCDate() !== Number(day) || Number(year) < YEARS.first || Number(year) > YEARS.last)
    throw new CalendarError(`${shown(value)} is not a day or time that can be read.`);
  return { date, time: hour && `${hour}:${minute}`, utc: utc !== undefined, tzid };
}

/** Each value of properties that can hold several. */
export function valuesOf(properties: Property[], max: number): Property[] {
  const values: Property[] = [];
  for (const property of properties) {
    for (const value of property.value.split(',', max + 1)) if (value.trim()) values.push({ ...property, value });
    if (values.length > max) throw new CalendarError(`It lists more than ${max.toLocaleString('en')} days.`);
  }
  return values;
}

/** An offset from UTC. */
export function offsetMs(sign = '+', hours = '0', minutes = '0'): number {
  return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}

/** Days go by the wall clock, and the rest by the time that passes. */
export function readDuration(value: string): { days: number; seconds: number } {
  if (!DURATION.test(value)) throw new CalendarError(`${shown(value)} is not a length of time that can be read.`);
  const { weeks, days, hours, minutes, seconds, isNegative } = ICAL.Duration.fromString(value);
  const sign = isNegative ? -1 : 1;
  return { days: sign * (weeks * 7 + days), seconds: sign * (hours * 3600 + minutes * 60 + seconds) };
}

/** Without the characters that a field of ours refuses. */
export function withoutControls(text = ''): string {
  return text.replace(CONTROL, '').toWellFormed().trim();
}

export function oneLine(text = ''): string {
  return withoutControls(text)
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join(', ');
}
