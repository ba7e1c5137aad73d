import { createKey } from '../../src/auth/keys.ts';
import type { Engine } from '../../src/engine/call.ts';
import { today } from '../../src/engine/context.ts';
import { fillDearest } from '../support/dearest/data.ts';
import { dearInputs, dearPages } from '../support/dearest/reads.ts';
import type { HttpRequest } from './client.ts';
import { fillHabits } from './fill/habits.ts';
import { fillHome } from './fill/home.ts';
import { fillList } from './fill/list.ts';
import { fillTasks } from './fill/tasks.ts';
import { mcpCall, restCall } from './requests.ts';
import { addOtherRooms, asPerson, filledRoom } from './rooms.ts';
import { signedIn } from './sessions.ts';

const ROOMS_A_COMMIT = 50;

/** One household's traffic. Each function is given how many of its kind have been sent. */
export interface Household {
  key: string;
  call(sent: number): { request: HttpRequest; isChange: boolean };
  page(sent: number): HttpRequest;
}

const LISTS: [string, object][] = [
  ['list_entries', {}],
  ['list_tasks', { view: 'open' }],
  ['get_checklist', { list: 'Shopping' }],
  ['list_chores', {}],
];
const CHANGES: ((name: string) => [string, object])[] = [
  (title) => ['create_entry', { title, details: 'Start at the old lock, and bring a thermos.' }],
  (title) => ['create_task', { title, due: 'tomorrow' }],
  (item) => ['add_items', { list: 'Shopping', items: [item] }],
];
const PAGES = ['/today', '/tasks', '/ideas', '/calendar', '/habits', '/checklists', '/plans', '/chores'];

const inTurn = <Item>(items: Item[], turn: number): Item => items[turn % items.length] as Item;

async function householdOf(engine: Engine, memberId: number): Promise<Household> {
  const settings = { name: 'Claude', scopes: engine.registry.presetScopes('full') };
  const [{ key }, { headers }] = await Promise.all([
    engine.store.write(() => createKey(engine, memberId, settings)),
    signedIn(engine, memberId),
    fillHome(engine, asPerson(engine, memberId), 10),
  ]);
  return {
    key,
    call(sent) {
      const turn = sent + memberId;
      const isChange = turn % 3 === 0;
      const [action, input] = isChange ? inTurn(CHANGES, turn / 3)(`Errand number ${sent}`) : inTurn(LISTS, turn);
      return { request: mcpCall(key, action, input), isChange };
    },
    page: (sent) => ({ path: inTurn(PAGES, sent + (memberId >> 1)), headers }),
  };
}

/** Small rooms, each with a key at the default limits and a person who is signed in. */
export async function addHouseholds(engine: Engine, count: number): Promise<Household[]> {
  const households: Household[] = [];
  while (households.length < count) {
    const memberIds: number[] = [];
    await addOtherRooms(engine, Math.min(ROOMS_A_COMMIT, count - households.length), (ctx) => {
      for (const fill of [fillList, fillTasks]) fill(ctx, 'small');
      fillHabits(ctx, 'usual');
      memberIds.push(ctx.member.id);
    });
    households.push(...(await Promise.all(memberIds.map((id) => householdOf(engine, id)))));
  }
  return households;
}

/** A room with the dearest data, or a share of it. Gives its dearest calls, for a key at the default limits, and pages. */
export async function addDearestRoom(
  engine: Engine,
  share: number,
): Promise<{ calls: HttpRequest[]; pages: HttpRequest[] }> {
  const part = (whole: number): number => Math.ceil(whole * share);
  const sizes = { things: part(20_000), festivals: part(200), habitDays: part(9800), home: share };
  const ids: Record<string, number> = {};
  const { key, adminId } = await filledRoom(engine, (ctx) => void Object.assign(ids, fillDearest(ctx, sizes)), {});
  const day = today(asPerson(engine, adminId));
  const { headers } = await signedIn(engine, adminId);
  return {
    calls: Object.entries(dearInputs(day, sizes.things, ids)).flatMap(([action, inputs]) =>
      inputs.map((input) => restCall(key, action, input)),
    ),
    pages: dearPages(day, ids).map((path) => ({ path, headers })),
  };
}
