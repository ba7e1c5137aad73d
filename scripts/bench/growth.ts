import { setTimeout } from 'node:timers/promises';
import { DEMO_PINS, type DemoRoom } from '../../src/commands/demo-room.ts';
import type { Engine } from '../../src/engine/call.ts';
import { addDays, dateOfDay } from '../../src/lib/time/days.ts';
import { DAY } from '../../src/lib/time/durations.ts';
import { startOurlist } from '../support/child.ts';
import { CookieClient } from '../support/cookie-client.ts';
import { crawl, kindOf } from '../support/crawl.ts';
import { printTable, verdict } from '../support/report.ts';
import { fillList } from './fill/list.ts';
import { addOtherRooms, withScratchData } from './rooms.ts';
import { FIRST_PAGES, roomOfSize, type ServedRoom, servedRoom } from './served-room.ts';
import { REST, SURFACES } from './surfaces.ts';
import { HASHES } from './targets.ts';
import { medianTime, timeAction } from './time-actions.ts';

const SHOWN = 30;
// Search, statistics and whole-year views.
const WIDE = /search|query=|a year|stats|streaks|get_range|^\/habits\/N/;
// Work on every row of something: exports, erasure, and deleting a category or list that thousands of rows carry.
const BULK = /export|^erasing|^delete_(category|label)|(categories|lists|projects)\/N\/delete/;

type Times = Map<string, number>;

async function timeActions(engine: Engine, served: ServedRoom, times: Times): Promise<void> {
  for (const action of engine.registry.actions) {
    for (const surface of SURFACES) {
      const { time, dry } = await timeAction(served, surface, action);
      times.set(`${action.name}${dry ? ' (dry run)' : ''}, ${surface.name}`, time);
    }
  }
}

async function timeWholeYears({ registry }: Engine, served: ServedRoom, times: Times): Promise<void> {
  const to = dateOfDay(Math.floor(Date.now() / DAY) - 1);
  const from = addDays(to, -364);
  const inputs = {
    get_task_stats: { from, to },
    get_range: { start: from, end: to },
    get_calendar: { from, to },
    get_agenda: { from, to },
  };
  for (const [name, input] of Object.entries(inputs))
    times.set(`${name} of a year, REST`, (await timeAction(served, REST, registry.action(name), input)).time);
}

/** Follows every link of the people's app, and times one page of each kind. */
async function timePages({ url, room: { code } }: ServedRoom, times: Times): Promise<void> {
  const person = await new CookieClient(url).signIn(code, DEMO_PINS.Sam);
  await crawl(FIRST_PAGES, async (path) => {
    const { status, text } = await person.get(path);
    if (status >= 500) throw new Error(`${path} answered ${status}.`);
    times.set(kindOf(path), await medianTime(() => person.get(path)));
    return text;
  });
}

/** The longest that another client waits for an answer while `work` goes on. */
async function longestPause(url: string, work: () => Promise<unknown>): Promise<number> {
  let [working, longest] = [true, 0];
  const worked = work().finally(() => {
    working = false;
  });
  while (working) {
    const askedAt = performance.now();
    await fetch(`${url}/healthz`);
    longest = Math.max(longest, performance.now() - askedAt);
    await setTimeout(5);
  }
  await worked;
  return longest;
}

/** Exports the account, and then erases a member and the room: for real, and so once each. */
async function timeLeaving({ url, store, room: { code, ids } }: ServedRoom, times: Times): Promise<void> {
  const person = await new CookieClient(url).signIn(code, DEMO_PINS.Sam);
  const erase = async (path: string, fields: object): Promise<void> => {
    const { status } = await person.post(path, { pin: DEMO_PINS.Sam, ...fields });
    if (status !== 200) throw new Error(`${path} answered ${status}.`);
    while (store.value('SELECT 1 FROM activityToErase')) await setTimeout(50);
  };
  const steps = {
    'account export': () =>
      fetch(`${url}/api/account/export`, { headers: { Cookie: person.cookieHeader } }).then(({ body }) =>
        body?.pipeTo(new WritableStream()),
      ),
    'erasing a member': () => erase(`/settings/people/${ids.member}/remove`, {}),
    'erasing the room': () => erase('/settings/room/delete', { confirmCode: code }),
  };
  for (const [name, work] of Object.entries(steps)) times.set(`${name}, longest pause`, await longestPause(url, work));
}

export function growth(shown?: string): Promise<void> {
  return withScratchData(async (engine, folder) => {
    await addOtherRooms(engine, 5000, (ctx, index) => index % 10 === 0 && fillList(ctx, 'small'));
    const rooms = [await roomOfSize(engine, 'small'), await roomOfSize(engine, 'large')];
    // Filling leaves a write-ahead log of a size that no running server has.
    engine.store.db.pragma('wal_checkpoint(TRUNCATE)');
    const server = await startOurlist(folder);
    const [small, large] = [new Map<string, number>(), new Map<string, number>()];
    for (const [index, times] of [small, large].entries()) {
      const served = await servedRoom(engine, server.url, rooms[index] as DemoRoom);
      await timePages(served, times);
      await timeActions(engine, served, times);
      await timeWholeYears(engine, served, times);
      await timeLeaving(served, times);
    }
    await server.stop();

    const rows = [...large]
      .sort((a, b) => b[1] - a[1])
      .map(([name, time]) => {
        const target = BULK.test(name) ? 2000 : WIDE.test(name) ? 50 : 10;
        return [
          name,
          small.get(name)?.toFixed(1) ?? '',
          time.toFixed(1),
          ...(HASHES.test(name) ? ['', 'hashes a PIN'] : [target, verdict(time, target)]),
        ];
      });
    const listed = rows.filter((row, index) => shown === 'all' || index < SHOWN || row.includes('MISSED'));
    printTable(`Growth: the slowest ${listed.length} of ${rows.length}, median ms`, [
      ['', 'Small', 'Large', 'Target', ''],
      ...listed,
    ]);
  });
}
