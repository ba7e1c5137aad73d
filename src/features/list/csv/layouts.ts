import { z } from 'zod';
import type { Cells } from '../../../domain/sheets/cells.ts';
import { plainDigits, readAmount, readDecimal, readFlag, Unreadable } from '../../../domain/sheets/parse-values.ts';
import type { Sheet } from '../../../domain/sheets/sheet.ts';
import type { Warning } from '../../../engine/action.ts';
import * as field from '../../../engine/input/fields.ts';
import { invalidField } from '../../../engine/refusal.ts';
import { latitude, longitude, newEntry, runtime, tickMode } from '../fields.ts';
import { DURATIONS, type Duration, type Kind, WATCH_TYPES, type WatchType } from '../rows.ts';
import { type Column, ENTRY_COLUMNS, usualKind } from './columns.ts';
import { type Imported, type ImportInput, NAME_SEPARATOR, subEventsCell } from './imported.ts';

export type EntryCells = Cells<Column>;

export interface Layout {
  read(cells: EntryCells): Imported;
  /** The same for rows that are one entry. Without it, each row is its own. */
  identity?(cells: EntryCells): string;
  /** A spreadsheet of someone's own, which may have other columns and a row of totals. */
  isCustom?: true;
  /** Its rows are to be combined with the other files of a Letterboxd account. */
  isLetterboxd?: true;
  warnings?: Warning[];
}

/** Series and episodes, in each of IMDb's languages. */
const SERIES = /s[eé]rie|[eé]pis[oó]d|folge|show|^tv$|सीरी|एपिसोड/i;
/** The app's own labels. */
const DURATION_LABELS = new Map<string, Duration>([
  ['a few hours', 'few_hours'],
  ['half a day', 'half_day'],
  ['a whole day', 'full_day'],
  ['several days', 'multi_day'],
]);
const duration = z.enum(DURATIONS);
const watchType = z.enum(WATCH_TYPES);
const kindCell = z.enum(['idea', 'movie', 'film', 'series']);
const linkCell = field.line(2000);
const daysCell = z.strictObject({ days: field.weekdays.optional() });
const namesCell = z.strictObject({ names: z.array(field.name).max(200).optional() });
const outOf = { 5: z.number().min(0).max(5), 10: z.number().min(0).max(10) };
const OUT_OF_TEN: Warning = { code: 'ratings_halved', message: 'The ratings are taken as out of ten, and halved.' };

function readYear(text: string): number {
  const year = /^([12]),?(\d{3})(?:[.,]0+| ?[-–] ?(?:\d{4})?)?$/.exec(plainDigits(text));
  if (!year) throw new Unreadable('must be a year, such as 2017');
  return Number(`${year[1]}${year[2]}`);
}

function readSetting(text: string): boolean {
  const indoor = /^(in|out)(side|doors?)$/i.test(text) ? /^in/i.test(text) : readFlag(text);
  if (indoor === undefined) throw new Unreadable('must be yes or no');
  return indoor;
}

/** In minutes, or else as text for the field to read, such as "1h36m". */
function readRuntime(text: string, heading: string): number | string {
  const [, hours, minutes] = /^(0?\d):([0-5]\d)(?::\d\d)?$/.exec(text) ?? [];
  if (hours) return Number(hours) * 60 + Number(minutes);
  if (!/^[\d.,]+$/.test(text)) return text;
  return /\b(h|hrs?|hours?)\b/i.test(heading) ? Math.round(readDecimal(text) * 60) : readDecimal(text);
}

/** Ten if the heading says so, or most ratings are above five. A few that are could be slips, and are reported. */
function scaleOf({ columns, headings, rows }: Sheet<Column>): 5 | 10 {
  const at = columns.get('stars') ?? -1;
  const ratings = rows.map(({ cells }) => readDecimal(cells[at] ?? '')).filter((rating) => rating > 0);
  const high = ratings.filter((rating) => rating > 5 && rating <= 10);
  return /\b10\b/.test(headings[at] ?? '') || high.length * 2 > ratings.length ? 10 : 5;
}

/** What every layout has. Half stars are rounded up. */
function readCommon(cells: EntryCells, kind: Kind, scale: 5 | 10): Imported {
  const year = cells.value('year', readYear);
  const notes = cells.freeText('details', field.details, cells.text('details'));
  const rating = cells.field('stars', outOf[scale], readDecimal);
  return {
    line: cells.row.line,
    kind,
    title: cells.line('title', field.title) ?? '',
    year: kind === 'movie' ? year : undefined,
    runtime: cells.field('runtime', runtime, (text) => readRuntime(text, cells.heading('runtime'))),
    // An idea has no year of its own.
    notes: [kind === 'idea' && year && `Year: ${year}`, notes].filter((note) => typeof note === 'string'),
    link: cells.field('url', linkCell),
    tags: cells.text('tags')?.split(NAME_SEPARATOR, 50),
    stars: rating ? Math.max(1, Math.round((rating * 5) / scale)) : undefined,
    visitedOn: cells.day('visitedOn')?.date,
  };
}

/** Our export writes a JSON list where plain names could be misread. */
function readCategories(cells: EntryCells): Pick<Imported, 'categoryNames' | 'categoryCell'> | undefined {
  return cells.value('categories', (names) =>
    names.startsWith('["')
      ? { categoryNames: cells.nested(namesCell, { names }).names }
      : { categoryCell: cells.checked<string>(field.details, names) },
  );
}

function readOwn(cells: EntryCells, otherwise: Kind, scale: 5 | 10, watched?: boolean): Imported {
  const kind = cells.field('kind', kindCell);
  const entry = readCommon(cells, kind ? (kind === 'idea' ? kind : 'movie') : otherwise, scale);
  const planned = cells.day('plannedDate');
  const visited = cells.flag('visited') ?? (entry.visitedOn ? true : watched);
  if (entry.visitedOn && !visited) cells.report('it has a day on which it was done, but is not done. Change one.');
  if (!visited) entry.visitedOn = undefined;
  return Object.assign(entry, {
    emoji: cells.field('emoji', field.emoji),
    ...readCategories(cells),
    placeName: cells.line('placeName', field.title),
    placeLat: cells.field('placeLat', latitude, readDecimal),
    placeLon: cells.field('placeLon', longitude, readDecimal),
    placeInTitle: cells.flag('placeInTitle'),
    indoor: cells.value('indoor', readSetting),
    duration: cells.field('duration', duration, (text) => DURATION_LABELS.get(text.toLowerCase()) ?? text),
    budget: cells.field('budget', newEntry.shape.budget, readAmount),
    watchType: cells.field('watchType', watchType) ?? (kind === 'series' ? kind : undefined),
    timeRule: {
      from: cells.day('from')?.date,
      to: cells.day('to')?.date,
      yearly: cells.flag('yearly'),
      days: cells.value('days', (days) => cells.nested(daysCell, { days: days.split(/[\s,;]+/) }).days),
      startTime: cells.field('startTime', field.time),
      endTime: cells.field('endTime', field.time),
    },
    plannedDate: planned?.date,
    plannedTime: cells.field('plannedTime', field.time) ?? planned?.time,
    visited,
    subEvents: cells.value('subEvents', (subEvents) => cells.nested(subEventsCell, { subEvents }).subEvents),
    subTickMode: cells.field('subTickMode', tickMode),
  });
}

/** Letterboxd's watchlist and its watched films have the same columns. */
function isWatched({ columns }: Sheet<Column>, { watched, fileName = '', moreFiles }: ImportInput): boolean {
  if (columns.has('stars') || columns.has('visitedOn')) return true;
  if (watched !== undefined && !moreFiles) return watched;
  const name = fileName.slice(fileName.lastIndexOf('/') + 1);
  if (/watched/i.test(name) !== /watchlist/i.test(name)) return /watched/i.test(name);
  throw invalidField(
    'watched',
    'This is a Letterboxd watchlist or a list of watched films, which look alike. Say whether they are watched.',
    'Give watched: true or false.',
  );
}

function letterboxd(sheet: Sheet<Column>, input: ImportInput): Layout {
  const visited = isWatched(sheet, input);
  const isViewing = sheet.columns.has('visitedOn');
  return {
    read(cells) {
      const entry = readCommon(cells, 'movie', 5);
      // In the diary and the reviews, the address is that of one viewing and not of the film.
      const link = isViewing ? undefined : cells.field('letterboxd', linkCell);
      const loggedOn = visited ? cells.day('date')?.date : undefined;
      return Object.assign(entry, { watchType: 'movie' as const, visited, link, loggedOn, isViewing });
    },
    isLetterboxd: true,
  };
}

function imdb(watched?: boolean): Layout {
  return {
    read(cells) {
      const entry = readCommon(cells, 'movie', 10);
      const watchType: WatchType = SERIES.test(cells.text('titleType') ?? '') ? 'series' : 'movie';
      const visited = Boolean(entry.stars || entry.visitedOn || watched);
      return Object.assign(entry, { watchType, visited, originalTitle: cells.text('originalTitle') });
    },
    identity: (cells) => cells.text('imdb') ?? cells.row.cells.join('\0'),
  };
}

export function layoutOf(sheet: Sheet<Column>, input: ImportInput): Layout {
  const { columns, headings } = sheet;
  if (columns.has('imdb')) return imdb(input.watched);
  if (columns.has('letterboxd')) return letterboxd(sheet, input);
  const kind = input.kind ?? usualKind(headings);
  const scale = scaleOf(sheet);
  const warnings = scale === 10 ? [OUT_OF_TEN] : [];
  const read = (cells: EntryCells): Imported => readOwn(cells, kind, scale, input.watched);
  // A list can hold the same entry twice, and so its export can.
  if (columns.has('subTickMode')) return { read, warnings };
  const isKnown = (heading: string): boolean => !heading || ENTRY_COLUMNS.named(heading) !== undefined;
  const isFilmList = columns.has('position') && columns.has('year') && headings.every(isKnown);
  return { read, warnings, identity: (cells) => cells.row.cells.join('\0'), isCustom: isFilmList ? undefined : true };
}
