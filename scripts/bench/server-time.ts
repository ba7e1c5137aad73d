import { setTimeout } from 'node:timers/promises';
import autocannon from 'autocannon';
import type { DemoRoom } from '../../src/demo.ts';
import type { Engine } from '../../src/engine/call.ts';
import { type Child, startChild, startOurlist } from '../support/child.ts';
import { median, printTable, verdict } from '../support/report.ts';
import { fillEntries } from './fill/list.ts';
import { type JsonRequest, mcpCall, mcpRequest, restCall } from './requests.ts';
import { filledRoom, withScratchData } from './rooms.ts';

const CONNECTIONS = 16;
const ROUNDS = 5;
const REQUESTS = 4000;
// Reads are logged up to a second after they are answered, and that work must be counted.
const LOG_DELAY_MS = 1050;
const LIST_TOOLS = '?tools=list';

interface Room extends DemoRoom {
  entryIds: number[];
}

interface Scenario {
  name: string;
  target: number;
  request(room: Room, n: number): JsonRequest;
  /** What every reply must hold. */
  expected: string;
  writes?: boolean;
}

let made = 0;

function scenarios(surface: string, call: typeof restCall, targets: [number, number, number]): Scenario[] {
  const newEntry = (): object => ({
    title: `Walk along canal ${made++}`,
    details: 'Start at the old lock, and bring a thermos.',
    budget: 12,
  });
  return [
    {
      name: `${surface} get_entry`,
      target: targets[0],
      expected: '"entry":{',
      request: ({ key, entryIds }, n) => call(key, 'get_entry', { id: entryIds[n % entryIds.length] }),
    },
    {
      name: `${surface} list_entries`,
      target: targets[1],
      expected: '"nextOffset":20',
      request: ({ key }) => call(key, 'list_entries', {}),
    },
    {
      name: `${surface} create_entry`,
      target: targets[2],
      expected: '"undoable":true',
      writes: true,
      request: ({ key }) => call(key, 'create_entry', newEntry()),
    },
  ];
}

const SCENARIOS: Scenario[] = [
  ...scenarios('REST', restCall, [0.75, 1.4, 2.25]),
  ...scenarios('MCP', mcpCall, [2.25, 2.8, 3.5]),
  {
    name: "MCP tools/list, the list's tools",
    target: 3.4,
    expected: '"create_entry"',
    request: ({ key }) => mcpRequest(key, 'tools/list', {}, LIST_TOOLS),
  },
];

async function roomOfThousand(engine: Engine): Promise<Room> {
  const room = await filledRoom(engine, (ctx) => fillEntries(ctx, 1000));
  return {
    ...room,
    entryIds: engine.store.values(
      'SELECT e.id FROM entries e JOIN rooms r ON r.id = e.roomId WHERE code = ?',
      room.code,
    ),
  };
}

/** Microseconds of the server's CPU for each request. */
async function cpuPerRequest(
  server: Child,
  request: (n: number) => JsonRequest,
  expected: string,
  settle = 0,
): Promise<number> {
  let sent = 0;
  const before = await server.usage();
  const result = await autocannon({
    url: server.url,
    connections: CONNECTIONS,
    amount: REQUESTS,
    sampleInt: 20,
    requests: [{ method: 'POST', setupRequest: (base) => ({ ...base, ...request(sent++) }) }],
    verifyBody: (body) => String(body).includes(expected) && !String(body).includes('"replayed"'),
  } as autocannon.Options);
  await setTimeout(settle);
  const wrong = result.mismatches + result.non2xx + result.errors;
  if (wrong > 0) throw new Error(`${wrong} replies lacked ${expected}.`);
  return ((await server.usage()).cpu - before.cpu) / REQUESTS;
}

async function startUp(folder: string): Promise<{ seconds: number; megabytes: number }> {
  const startedAt = performance.now();
  const server = await startOurlist(folder);
  await fetch(`${server.url}/healthz`);
  const seconds = (performance.now() - startedAt) / 1000;
  await setTimeout(500);
  const { rss } = await server.usage();
  await server.stop();
  return { seconds, megabytes: rss / 1e6 };
}

export function serverTime(only?: string): Promise<void> {
  return withScratchData(async (engine, folder) => {
    const room = await roomOfThousand(engine);
    const [echo, server] = [
      await startChild('scripts/bench/echo.js', []),
      await startOurlist(folder, {}, process.env.PROFILE ? ['--cpu-prof'] : []),
    ];
    const measureEcho = (): Promise<number> =>
      cpuPerRequest(echo, () => ({ ...restCall(room.key, 'get_entry', { id: 5 }), path: '/' }), '"ok":true');
    const rows: (string | number)[][] = [['', 'CPU, µs', 'E, µs', 'Measured', 'Target', '']];
    for (let round = 0; round < 3; round++) await measureEcho();

    for (const { name, target, request, expected, writes } of SCENARIOS.filter(({ name }) =>
      name.includes(only ?? ''),
    )) {
      const rounds: { cpu: number; unit: number }[] = [];
      // The first two rounds warm the server up.
      for (let round = -2; round < ROUNDS; round++) {
        const used = writes ? await roomOfThousand(engine) : room;
        const cpu = await cpuPerRequest(server, (n) => request(used, n), expected, writes ? 0 : LOG_DELAY_MS);
        if (round >= 0) rounds.push({ cpu, unit: await measureEcho() });
      }
      const ratio = median(rounds.map(({ cpu, unit }) => cpu / unit));
      const [cpu, unit] = [median(rounds.map((one) => one.cpu)), median(rounds.map((one) => one.unit))];
      rows.push([
        name,
        cpu.toFixed(0),
        unit.toFixed(0),
        `${ratio.toFixed(2)} E`,
        `${target} E`,
        verdict(ratio, target),
      ]);
    }
    await Promise.all([echo.stop(), server.stop()]);

    const starts = [await startUp(folder), await startUp(folder), await startUp(folder)];
    const [seconds, megabytes] = [
      median(starts.map((start) => start.seconds)),
      median(starts.map((start) => start.megabytes)),
    ];
    rows.push(['Start to first answer', '', '', `${seconds.toFixed(2)} s`, '0.5 s', verdict(seconds, 0.5)]);
    rows.push(['Idle memory', '', '', `${megabytes.toFixed(0)} MB`, '115 MB', verdict(megabytes, 115)]);
    printTable('Server time', rows);
  });
}
