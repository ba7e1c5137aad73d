import type { Action } from '../../src/engine/action.ts';
import type { Engine } from '../../src/engine/call.ts';
import { today } from '../../src/engine/context.ts';
import { addDays } from '../../src/lib/time/days.ts';
import { monthRange } from '../../src/lib/time/months.ts';
import { type Child, startChild, startOurlist } from '../support/child.ts';
import { crawl, kindOf } from '../support/crawl.ts';
import { median, printTable, verdict } from '../support/report.ts';
import { exchange, type HttpRequest } from './client.ts';
import { CONNECTIONS, inRounds, PROFILE_OPTIONS, type Spent, steadily } from './cpu.ts';
import { repeatedCall } from './repeated-call.ts';
import { restCall } from './requests.ts';
import { asPerson, filledRoom, withScratchData } from './rooms.ts';
import { FIRST_PAGES, roomOfSize, type ServedRoom, servedRoom } from './served-room.ts';
import { signedIn } from './sessions.ts';
import { isPage, REST, SURFACES, type Surface } from './surfaces.ts';
import { actionTarget, pageTarget } from './targets.ts';

/** What all rows together may take, and the most that one gets. A row that misses gets it twice. */
const TOTAL_MS = Number(process.env.BENCH_SECONDS ?? 220) * 1000;
const LONGEST_MS = 3000;
const ECHO_EVERY_MS = 3000;
const ECHO_MS = 250;
const MEMORY_TARGET_MB = 200;

interface Row {
  name: string;
  group: string;
  target: number | undefined;
  /** Gets ready, and gives what loads the server for a time. */
  load(): Promise<{ spend(milliseconds: number): Promise<Spent>; note?: string }>;
}

interface Measured extends Row {
  cpu: number;
  units: number;
}

interface Bench {
  engine: Engine;
  server: Child;
  home: ServedRoom;
  /** A room for each connection, so that no change meets another. */
  homes(): Promise<ServedRoom[]>;
  /** Reads are logged with the next commit, and that work must be counted. */
  commit(): Promise<unknown>;
}

const each = ({ cpu, requests }: Spent): number => cpu / requests;

async function pageRows(bench: Bench): Promise<Row[]> {
  const { engine, server, home } = bench;
  const rows: Row[] = [];
  const visit = async (starts: string[], headers: HttpRequest['headers'], suffix = ''): Promise<void> => {
    const open = async (path: string): Promise<string> => {
      const first = await exchange(server.url, { path, headers });
      if (first.status >= 500 || (starts.includes(path) && !isPage(first)))
        throw new Error(`${path} answered ${first.status}.`);
      // A download, a redirect, or two options together.
      if (!isPage(first) || path.includes('&')) return '';
      const run = async (): Promise<void> => {
        if (!isPage(await exchange(server.url, { path, headers }))) throw new Error(`${path} gave no page.`);
      };
      const spend = (milliseconds: number): Promise<Spent> => steadily(server, milliseconds, run, bench.commit);
      const kind = kindOf(path);
      rows.push({
        name: `page ${kind}${suffix}`,
        group: 'Pages',
        target: pageTarget(kind),
        load: async () => ({ spend }),
      });
      return first.text;
    };
    await (suffix ? Promise.all(starts.map(open)) : crawl(starts, open));
  };
  const person = await signedIn(engine, home.room.adminId);
  await visit(FIRST_PAGES, person.headers);
  await visit(['/'], { ...person.headers, cookie: '' }, ', signed out');
  await visit(['/api/ai/', '/api/ai/do/create_entry'], home.ai.headers, ', as an AI');
  return rows;
}

function actionRow(
  bench: Bench,
  surface: Surface,
  action: Action,
  span?: string,
  input?: Record<string, unknown>,
): Row {
  const { server, home } = bench;
  return {
    name: `${surface.name} ${action.name}${span ? `, a ${span}` : ''}`,
    group: `${action.readOnly ? 'Reads' : 'Changes'}, ${surface.name}`,
    target: actionTarget(action, surface, span),
    async load() {
      const { dry, changes, run } = await repeatedCall(home, surface, action, input);
      const note = dry ? ', dry run' : '';
      if (!changes) return { note, spend: (milliseconds) => steadily(server, milliseconds, run, bench.commit) };
      const calls = await Promise.all((await bench.homes()).map((one) => repeatedCall(one, surface, action)));
      return { spend: (milliseconds) => inRounds(server, milliseconds, calls) };
    },
  };
}

function actionRows(bench: Bench): Row[] {
  const { engine, home } = bench;
  const day = today(asPerson(engine, home.room.adminId));
  const spans = { week: { from: day, to: addDays(day, 6) }, month: { ...monthRange(day) } };
  return engine.registry.actions.flatMap((action) =>
    SURFACES.flatMap((surface) =>
      action.name === 'get_agenda'
        ? Object.entries(spans).map(([span, input]) => actionRow(bench, surface, action, span, input))
        : actionRow(bench, surface, action),
    ),
  );
}

/** Gives what measures E anew every few seconds, so that changes in the machine's load affect it and a row alike. */
async function echoMeter(echo: Child): Promise<() => Promise<number>> {
  const request = { ...restCall('x'.repeat(36), 'get_entry', { id: 5 }), path: '/' };
  const run = async (): Promise<void> => {
    if (!REST.succeeded(await exchange(echo.url, request))) throw new Error('The echo failed.');
  };
  for (let sent = 0; sent < 10_000; ) sent += (await steadily(echo, ECHO_MS, run)).requests;
  const echoes: number[] = [];
  let echoedAt = -ECHO_EVERY_MS;
  return async () => {
    if (performance.now() >= echoedAt + ECHO_EVERY_MS) {
      echoes.push(each(await steadily(echo, ECHO_MS, run)));
      echoedAt = performance.now();
    }
    return median(echoes.slice(-5));
  };
}

/** Warms a row up for a third of the time, and takes the median of three turns. */
async function measureRow(row: Row, milliseconds: number, unit: () => Promise<number>): Promise<Measured | undefined> {
  try {
    const { spend, note = '' } = await row.load();
    await spend(milliseconds / 3);
    const turns: number[] = [];
    for (let turn = 0; turn < 3; turn++) turns.push(each(await spend((milliseconds * 2) / 9)));
    return { ...row, name: row.name + note, cpu: median(turns), units: median(turns) / (await unit()) };
  } catch (error) {
    console.error(`FAILED: ${row.name}: ${(error as Error).message}`);
    process.exitCode = 1;
    return undefined;
  }
}

/** A short run can end before the code is compiled. So half of the time goes to a second run of the rows that miss. */
async function measure(rows: Row[], milliseconds: number, unit: () => Promise<number>): Promise<Measured[]> {
  const measured = new Map<Row, Measured | undefined>();
  const pass = async (some: Row[]): Promise<void> => {
    for (const row of some)
      measured.set(row, await measureRow(row, Math.min(LONGEST_MS, milliseconds / 2 / some.length), unit));
  };
  await pass(rows);
  await pass(rows.filter((row) => row.target && Number(measured.get(row)?.units) > row.target));
  return [...measured.values()].filter((row) => row !== undefined);
}

function report(measured: Measured[], megabytes: number): void {
  const share = ({ units, target }: Measured): number => (target ? units / target : -1 / units);
  const worstFirst = measured.toSorted((a, b) => share(b) - share(a));
  const unit = median(measured.map(({ cpu, units }) => cpu / units));
  printTable(`Every action and page, worst against its target first. E is ${unit.toFixed(0)} µs`, [
    ['', 'µs', 'E', 'Target, E', ''],
    ...worstFirst.map(({ name, cpu, units, target }) => [
      name,
      cpu.toFixed(0),
      units.toFixed(1),
      ...(target ? [target, verdict(units, target)] : []),
    ]),
  ]);
  const summary = [...new Set(measured.map(({ group }) => group))].sort().flatMap((group) => {
    const rows = worstFirst.filter((row) => row.group === group && row.target);
    const [worst] = rows;
    if (!worst) return [];
    const met = rows.filter((row) => share(row) <= 1).length;
    const middle = median(rows.map(({ units }) => units)).toFixed(1);
    const name = worst.name.replace(/^\w+ ([^,]+)/, '`$1`');
    return [[group, `${met} of ${rows.length}`, middle, name, worst.units.toFixed(1), String(worst.target)]];
  });
  printTable('In short', [['', 'Within target', 'Median, E', 'Worst against its target', 'E', 'Target'], ...summary]);
  console.log(
    `\nMemory after this: ${megabytes.toFixed(0)} MB of ${MEMORY_TARGET_MB}, ${verdict(megabytes, MEMORY_TARGET_MB)}`,
  );
}

/** `only` is a regular expression for the rows' names. */
export function everyRequest(only = ''): Promise<void> {
  return withScratchData(async (engine, folder) => {
    const echo = await startChild('scripts/bench/echo.js', []);
    const server = await startOurlist(folder, {}, PROFILE_OPTIONS);
    const addHome = async (): Promise<ServedRoom> => servedRoom(engine, server.url, await roomOfSize(engine, 'usual'));
    const all = [await addHome()];
    const homes = async (): Promise<ServedRoom[]> => {
      while (all.length < CONNECTIONS) all.push(await addHome());
      return all;
    };
    const { key } = await filledRoom(engine, () => {});
    const commit = () => exchange(server.url, restCall(key, 'update_room', { name: 'Home', dryRun: true }));
    const bench = { engine, server, home: all[0] as ServedRoom, homes, commit };
    const rows = [...(await pageRows(bench)), ...actionRows(bench)].filter(({ name }) => new RegExp(only).test(name));
    if (rows.length === 0)
      throw new Error(`No row matches ${only}. Rows are named like "REST get_task" and "page /ideas".`);
    const unit = await echoMeter(echo);
    const measured: Measured[] = [];
    // Changes go last, since they leave their history in the room.
    for (const changing of [false, true]) {
      const some = rows.filter(({ group }) => group.startsWith('Changes') === changing);
      measured.push(...(await measure(some, (TOTAL_MS * some.length) / rows.length, unit)));
    }
    report(measured, (await server.usage()).rss / 1e6);
    await Promise.all([echo.stop(), server.stop()]);
  });
}
