import type { DemoRoom } from '../../src/commands/demo-room.ts';
import type { Engine } from '../../src/engine/call.ts';
import type { Store } from '../../src/store/store.ts';
import { fillHabits } from './fill/habits.ts';
import { fillHome } from './fill/home.ts';
import { fillList } from './fill/list.ts';
import { fillPlans } from './fill/plans.ts';
import type { Size } from './fill/size.ts';
import { fillTasks } from './fill/tasks.ts';
import { restCall, send } from './requests.ts';
import { asPerson, filledRoom, repeatActivity, spreadActivity, UNHINDERED } from './rooms.ts';
import { type Browser, signedIn } from './sessions.ts';

const ACTIVITIES = { small: 1000, usual: 1000, large: 200_000 };

/** Where a crawl starts. No link leads to a search or a sort. */
export const FIRST_PAGES = ['/today', '/search?q=park', '/ideas?query=park', '/ideas?sort=rating', '/ideas?sort=title'];

/** A room on a running server, in which every action's example works. */
export interface ServedRoom {
  url: string;
  store: Store;
  room: DemoRoom;
  /** Signed in as an AI, on the same connection as the room's key. */
  ai: Browser;
}

export async function roomOfSize(engine: Engine, size: Size): Promise<DemoRoom> {
  const room = await filledRoom(
    engine,
    (ctx) => {
      for (const fill of [fillList, fillHabits, fillTasks, fillPlans]) fill(ctx, size);
      repeatActivity(ctx, ACTIVITIES[size]);
    },
    UNHINDERED,
  );
  await fillHome(engine, asPerson(engine, room.adminId), size === 'small' ? 10 : 100);
  if (size === 'usual') await engine.store.write(() => spreadActivity(asPerson(engine, room.adminId)));
  return room;
}

export async function servedRoom(engine: Engine, url: string, room: DemoRoom): Promise<ServedRoom> {
  const { approvalId } = JSON.parse(await send(url, restCall(room.key, 'delete_room', { confirmCode: room.code })));
  return {
    url,
    store: engine.store,
    ai: await signedIn(engine, room.adminId, room.connectionId),
    room: { ...room, ids: { ...room.ids, approval: approvalId } },
  };
}
