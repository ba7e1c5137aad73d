import { z } from 'zod';
import { Cells } from '../../../domain/sheets/cells.ts';
import { Columns } from '../../../domain/sheets/columns.ts';
import { plainText } from '../../../domain/sheets/header.ts';
import type { FilesInput } from '../../../domain/sheets/input.ts';
import { readDecimal, Unreadable } from '../../../domain/sheets/parse-values.ts';
import { Problems, warningAbout } from '../../../domain/sheets/problems.ts';
import { readSheet } from '../../../domain/sheets/sheet.ts';
import type { Warning } from '../../../engine/action.ts';
import type { Context } from '../../../engine/context.ts';
import * as field from '../../../engine/input/fields.ts';
import { invalidField, Refusal } from '../../../engine/refusal.ts';
import { fold } from '../../../lib/text/folding.ts';
import { clip } from '../../../lib/text/wording.ts';
import { pastDay } from '../checkin.ts';
import { logEntry } from '../log-entry.ts';
import { CHECKMARKS_FILE, isLoop } from './loop-files.ts';

const MAX_DAYS = 150_000;
const HABIT_COLUMNS = new Columns({
  position: ['Position'],
  title: ['Name'],
  type: ['Type'],
  times: ['FrequencyNumerator', 'NumRepetitions'],
  days: ['FrequencyDenominator', 'Interval'],
  unit: ['Unit'],
  targetType: ['Target Type'],
  target: ['Target Value'],
  archived: ['Archived'],
});
const DAY_COLUMNS = new Columns({ title: ['Date'], value: ['Value'], note: ['Notes'] });
/** Older versions write numbers, and 0 for every day on which nothing was entered. */
const MARKS = new Map(
  Object.entries({
    YES_MANUAL: 'yes',
    2: 'yes',
    NO: 'no',
    SKIP: 'skip',
    3: 'skip',
    YES_AUTO: '',
    1: '',
    0: '',
    UNKNOWN: '',
    '-1': '',
  }),
);
const frequency = z.int().min(1).max(1000);
const targetCell = z.number().min(0);
const noteCell = logEntry.shape.note.unwrap();

export interface ImportedHabit {
  name: string;
  schedule: { timesPerWeek?: number; intervalDays?: number };
  archived?: boolean;
  checkins: { day: number; done: boolean; note?: string }[];
  skippedDays: number[];
}

/** How a habit that Loop measures is judged. */
interface Measure {
  unit: string;
  isMet(amount: number): boolean;
}

export interface Reading {
  habits: ImportedHabit[];
  warnings: Warning[];
}

/** So many times in so many days, or the nearest that a habit can have. */
function scheduleOf(times: number, days: number): { schedule: ImportedHabit['schedule']; isExact: boolean } {
  if (times >= days) return { schedule: {}, isExact: true };
  const perWeek = (7 * times) / days;
  if (Number.isInteger(perWeek) || (perWeek > 1 && days % times !== 0)) {
    return { schedule: { timesPerWeek: Math.round(perWeek) }, isExact: Number.isInteger(perWeek) };
  }
  const intervalDays = Math.min(365, Math.round(days / times));
  return { schedule: { intervalDays }, isExact: intervalDays * times === days };
}

/** Loop lets two habits have one name. */
function uniqueName(name: string, taken: Set<string>): string {
  let unique = clip(name, 60);
  for (let number = 2; taken.has(fold(unique)); number++) unique = `${clip(name, 54)} ${number}`;
  taken.add(fold(unique));
  return unique;
}

export function readLoop(ctx: Context, input: FilesInput): Reading {
  if (!isLoop(input.csv)) throw invalidField('csv', "This is not Loop Habit Tracker's Habits.csv.");
  const problems = new Problems(ctx, input);
  const sheet = readSheet(input, HABIT_COLUMNS);
  if (sheet.rows.length > 1000) throw new Refusal('too_large', 'The file has too many habits.');
  const cells = new Cells(sheet, { moment: ctx, problems });
  const histories = new Map(input.moreFiles?.map((file) => [Number(CHECKMARKS_FILE.exec(file.fileName)?.[1]), file]));
  const habits: ImportedHabit[] = [];
  const names = new Set<string>();
  const [rounded, measured, summed]: [string[], string[], string[]] = [[], [], []];
  let daysRead = 0;
  problems.fileName = input.fileName;
  for (const _row of cells.rows()) {
    const name = cells.line('title', field.title);
    if (!name) continue;
    const days = cells.field('days', frequency) ?? 1;
    const { schedule, isExact } = scheduleOf(cells.field('times', frequency) ?? 1, days);
    const archived = cells.flag('archived');
    const habit: ImportedHabit = { name: uniqueName(name, names), schedule, archived, checkins: [], skippedDays: [] };
    const target = cells.field('target', targetCell, readDecimal) ?? 0;
    const atMost = cells.text('targetType') === 'AT_MOST';
    // A target for several days is their sum, to which any amount contributes.
    const isMet = (amount: number): boolean =>
      atMost ? amount <= target : amount > 0 && (days > 1 || amount >= target);
    const measure = { unit: cells.line('unit', field.name) ?? '', isMet };
    const position = Number(cells.text('position'));
    const history = histories.get(position);
    histories.delete(position);
    if (history) {
      problems.fileName = history.fileName;
      const read = readHistory(ctx, history.csv, habit, { measure, type: cells.text('type'), problems });
      problems.fileName = input.fileName;
      daysRead += habit.checkins.length + habit.skippedDays.length;
      if (read.isMeasured) measured.push(habit.name);
      if (read.isMeasured && days > 1) summed.push(habit.name);
    }
    if (daysRead > MAX_DAYS) throw new Refusal('too_large', 'An import can hold 150,000 check-ins at most.');
    if (!isExact) rounded.push(habit.name);
    habits.push(habit);
  }
  const noHistory = {
    code: 'history_left_out',
    message: "This file has no history. Import Loop's whole ZIP for that.",
  };
  const warnings = [
    ...(input.moreFiles ? [] : [noHistory]),
    ...warningAbout('schedule_rounded', 'These get the nearest schedule that a habit can have', rounded),
    ...warningAbout('amounts_in_notes', "These become done or not, with the amount in each day's note", measured),
    ...warningAbout('target_left_out', 'These lose their target for several days, so check their goal', summed),
    ...problems.settle(),
  ];
  return { habits, warnings };
}

function readHistory(
  ctx: Context,
  csv: string,
  habit: ImportedHabit,
  { measure, type, problems }: { measure: Measure; type?: string; problems: Problems },
): { isMeasured: boolean } {
  const text = plainText(csv);
  const sheet = readSheet(
    { csv: text, columns: ['Date', 'Value', 'Notes'], headerless: /^\d/.test(text) },
    DAY_COLUMNS,
  );
  // Amounts are written in thousandths. Older versions do not say which habits have them.
  const isAmount = (value = ''): boolean => /^\d+$/.test(value) && Number(value) > 3;
  const isMeasured = type ? type === 'NUMERICAL' : sheet.rows.some(({ cells }) => isAmount(cells[1]));
  const cells = new Cells(sheet, { moment: ctx, problems });
  for (const _row of cells.rows()) {
    const day = cells.field('title', field.date);
    const note = cells.freeText('note', noteCell, cells.text('note'));
    const mark = cells.value('value', (value) => {
      if (isMeasured && (isAmount(value) || value === 'NO')) return (Number(value) || 0) / 1000;
      if (!MARKS.has(value)) throw new Unreadable("is none of Loop's values");
      return MARKS.get(value);
    });
    if (!day || !(note || mark || mark === 0)) continue;
    const number = dayOrReport(ctx, day, (message) => cells.report(message));
    if (number === undefined) continue;
    if (mark === 'skip') habit.skippedDays.push(number);
    if (typeof mark === 'number') {
      const amount = `${mark} ${measure.unit}`.trim();
      habit.checkins.push({ day: number, done: measure.isMet(mark), note: note ? `${amount}. ${note}` : amount });
    } else if (note || mark !== 'skip') habit.checkins.push({ day: number, done: mark === 'yes', note });
  }
  return { isMeasured };
}

function dayOrReport(ctx: Context, date: string, report: (message: string) => void): number | undefined {
  try {
    return pastDay(ctx, date);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return void report(error.message);
  }
}
