import type { Actor } from '../../src/engine/access/actor.ts';
import type { Engine } from '../../src/engine/call.ts';
import { createRoom } from '../../src/features/room/create-room.ts';
import { dateOfDay } from '../../src/lib/time/days.ts';
import { median, printTable, verdict } from '../support/report.ts';
import { times } from '../support/times.ts';
import { largeCalendar, timeMonth } from './large-calendar.ts';
import { withScratchData } from './rooms.ts';
import { type Timing, timeCall } from './time-call.ts';

const ROWS = 20_000;
const HABITS = 10;
const ITEMS = 5000;
const RUNS = 3;
const TARGET_MS = 3000;
const PAUSE_TARGET_MS = 2000;
const READ_TARGET_MS = 10;
const READ_PAUSE_TARGET_MS = 100;

const lines = (header: string, count: number, row: (n: number) => string): string =>
  [header, ...times(count, row)].join('\n');

type Steps = Record<string, Timing>;

interface Import {
  action: string;
  input: object;
  /** The table that gets a row for each of the file's. */
  table: string;
  rows: number;
  /** What else to time while it is imported. */
  afterwards?(engine: Engine, actor: Actor): Promise<Steps>;
}

function sheet(action: string, table: string, header: string, row: (n: number) => string, rows = ROWS): Import {
  return { action, input: { csv: lines(header, rows, row) }, table, rows };
}

function loopHistory(): Import {
  const position = (n: number): string => String(n + 1).padStart(3, '0');
  const history = lines('Date,Value,Notes', ROWS / HABITS, (n) => `${dateOfDay(17_000 + n)},YES_MANUAL,`);
  const input = {
    csv: lines('Position,Name,FrequencyNumerator,FrequencyDenominator', HABITS, (n) => `${position(n)},Habit ${n},1,1`),
    moreFiles: times(HABITS, (n) => ({ fileName: `${position(n)} Habit/Checkmarks.csv`, csv: history })),
  };
  return { action: 'import_habits', input, table: 'checkins', rows: ROWS };
}

function imports(): Record<string, Import> {
  const ics = largeCalendar(ROWS);
  const calendar = (household: boolean): Import => ({
    action: 'import_calendar',
    input: { ics, household },
    table: 'commitments',
    rows: ROWS,
    async afterwards(engine, actor) {
      const again = await timeCall(engine, actor, 'import_calendar', { ics, household });
      return { 'import again': again, ...(await timeMonth(engine, actor)) };
    },
  });
  return {
    'Letterboxd ratings': sheet(
      'import_entries',
      'entries',
      'Date,Name,Year,Letterboxd URI,Rating',
      (n) =>
        `${dateOfDay(17_000 + (n % 3000))},"Café ${n}, Again",${1950 + (n % 75)},https://boxd.it/${n},${((n % 10) + 1) / 2}`,
    ),
    'Sheet of ideas': sheet(
      'import_entries',
      'entries',
      'Title;Category;Place;Budget;Planned date;Indoor;Notes',
      (n) =>
        `Outing ${n};Food, Outdoors;Zürich;${n % 90},50;${(n % 28) + 1}.${(n % 12) + 1}.2030;no;${'Take the early train. '.repeat(5)}`,
    ),
    'Sheet of tasks': sheet(
      'import_tasks',
      'tasks',
      'Title,Due,List,Projects,Steps,Notes,Repeat',
      (n) =>
        `Errand ${n},${dateOfDay(22_000 + (n % 300))},List ${n % 7},Project ${n % 11},Call; Pay,Before noon,${n % 10 ? '' : 'every week'}`,
    ),
    'Check-ins from Loop': loopHistory(),
    'Checklists of 5,000 items': sheet(
      'import_checklist',
      'checklistItems',
      'Item,List,Section',
      (n) => `Spare part ${n},Shed ${n % 5},Shelf ${n % 20}`,
      ITEMS,
    ),
    'Household calendar': calendar(true),
    'Own calendar': calendar(false),
  };
}

async function measure(engine: Engine, { action, input, table, rows, afterwards }: Import): Promise<Steps> {
  const settings = { name: 'Home', admin: 'Sam', pin: 'sam-secret', timezone: 'UTC', currency: 'EUR' };
  const sam = await createRoom(engine, settings);
  const countRows = (): number => engine.store.count(`SELECT count(*) FROM ${table}`);
  const before = countRows();
  const expectRows = (wanted: number): void => {
    const count = countRows() - before;
    if (count !== wanted) throw new Error(`The room has ${count} ${table}, not ${wanted}.`);
  };
  const preview = await timeCall(engine, sam, action, { ...input, dryRun: true });
  const imported = await timeCall(engine, sam, action, input);
  const others = await afterwards?.(engine, sam);
  expectRows(rows);
  const undo = await timeCall(engine, sam, 'undo_action', { activityId: imported.activityId });
  expectRows(0);
  const redo = await timeCall(engine, sam, 'undo_action', { activityId: undo.activityId });
  expectRows(rows);
  await timeCall(engine, sam, 'undo_action', { activityId: redo.activityId });
  return { preview, import: imported, ...others, undo, 'undo of that undo': redo };
}

/** `only` picks the files whose name holds it. */
export async function importing(only = ''): Promise<void> {
  const table = [['File', 'Step', 'CPU ms', 'Total ms', 'Target', '', 'Longest pause ms', 'Target', '']];
  await withScratchData(async (engine) => {
    for (const [name, file] of Object.entries(imports()).filter(([name]) => name.includes(only))) {
      const runs: Steps[] = [];
      while (runs.length < RUNS) runs.push(await measure(engine, file));
      for (const step of Object.keys(runs[0] ?? {})) {
        const middle = (key: 'cpu' | 'total' | 'pause'): number =>
          median(runs.map((run) => run[step]?.[key] ?? Number.NaN));
        const judged = (key: 'total' | 'pause', target: number): string[] => [
          middle(key).toFixed(0),
          `${target}`,
          verdict(middle(key), target),
        ];
        const isRead = step.startsWith('a month');
        table.push([
          name,
          step,
          middle('cpu').toFixed(0),
          ...judged('total', isRead ? READ_TARGET_MS : TARGET_MS),
          ...judged('pause', isRead ? READ_PAUSE_TARGET_MS : PAUSE_TARGET_MS),
        ]);
      }
    }
  });
  printTable(`Importing ${ROWS.toLocaleString('en')} rows (median of ${RUNS})`, table);
}
