import type { Actor } from '../../src/engine/access/actor.ts';
import type { Engine } from '../../src/engine/call.ts';
import { createRoom } from '../../src/features/room/create-room.ts';
import { dateOfDay } from '../../src/lib/time/days.ts';
import { median, printTable, verdict } from '../support/report.ts';
import { largeCalendar, timeMonth } from './large-calendar.ts';
import { withScratchData } from './rooms.ts';
import { type Timing, timeCall } from './time-call.ts';

const ROWS = 20_000;
const RUNS = 3;
const TARGET_MS = 3000;
const PAUSE_TARGET_MS = 2000;
const READ_TARGET_MS = 10;
const READ_PAUSE_TARGET_MS = 100;
const MONTH = 'a month of get_agenda';

const FILES: Record<string, { header: string; row(n: number): string }> = {
  'Letterboxd ratings': {
    header: 'Date,Name,Year,Letterboxd URI,Rating',
    row: (n) =>
      `${dateOfDay(17_000 + (n % 3000))},"Café ${n}, Again",${1950 + (n % 75)},https://boxd.it/${n},${((n % 10) + 1) / 2}`,
  },
  'Sheet of ideas': {
    header: 'Title;Category;Place;Budget;Planned date;Indoor;Notes',
    row: (n) =>
      `Outing ${n};Food, Outdoors;Zürich;${n % 90},50;${(n % 28) + 1}.${(n % 12) + 1}.2030;no;${'Take the early train. '.repeat(5)}`,
  },
};

type Steps = Record<string, Timing>;

interface Import {
  action: string;
  input: object;
  /** The table that gets a row for each of the file's. */
  table: string;
  /** What else to time while it is imported. */
  afterwards?(engine: Engine, actor: Actor): Promise<Steps>;
}

function imports(): Record<string, Import> {
  const sheets = Object.entries(FILES).map(([name, { header, row }]): [string, Import] => {
    const csv = [header, ...Array.from({ length: ROWS }, (_, n) => row(n))].join('\n');
    return [name, { action: 'import_entries', input: { csv }, table: 'entries' }];
  });
  const ics = largeCalendar(ROWS);
  const calendar = (household: boolean): Import => ({
    action: 'import_calendar',
    input: { ics, household },
    table: 'commitments',
    async afterwards(engine, actor) {
      const again = await timeCall(engine, actor, 'import_calendar', { ics, household });
      return { 'import again': again, [MONTH]: await timeMonth(engine, actor) };
    },
  });
  return { ...Object.fromEntries(sheets), 'Household calendar': calendar(true), 'Own calendar': calendar(false) };
}

async function measure(engine: Engine, { action, input, table, afterwards }: Import): Promise<Steps> {
  const settings = { name: 'Home', admin: 'Sam', pin: 'sam-secret', timezone: 'UTC', currency: 'EUR' };
  const sam = await createRoom(engine, settings);
  const expectRows = (wanted: number): void => {
    const count = engine.store.count(`SELECT count(*) FROM ${table} WHERE roomId = ?`, sam.room.id);
    if (count !== wanted) throw new Error(`The room has ${count} ${table}, not ${wanted}.`);
  };
  const preview = await timeCall(engine, sam, action, { ...input, dryRun: true });
  const imported = await timeCall(engine, sam, action, input);
  const others = await afterwards?.(engine, sam);
  expectRows(ROWS);
  const undo = await timeCall(engine, sam, 'undo_action', { activityId: imported.activityId });
  expectRows(0);
  return { preview, import: imported, ...others, undo };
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
        const isRead = step === MONTH;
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
