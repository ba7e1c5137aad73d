import { byIdOrName, idIn, onlyOne } from '../../domain/names.ts';
import type { Context, Services } from '../../engine/context.ts';
import { problem, refuseFields } from '../../engine/refusal.ts';
import { fold } from '../../lib/text/folding.ts';
import { matchNames } from '../../lib/text/matching.ts';
import { listed, quote } from '../../lib/text/wording.ts';
import type { ChoreRow } from './chore.ts';

export const MAX_TURNS = 20;

export interface Person {
  id: number;
  name: string;
}

type Turn = Pick<ChoreRow, 'turnId' | 'standInId'>;
export type Rotation = Turn & Pick<ChoreRow, 'turns'>;

/** Those who can take a turn: admins and members, children among them. */
export function possibleTakers({ store }: Services, roomId: number): Person[] {
  const sql = "SELECT id, name FROM members WHERE roomId = ? AND NOT removed AND role != 'guest' ORDER BY id";
  return store.all<Person>(sql, roomId);
}

export function findPerson({ member }: Context, people: Person[], field: string, wanted: string): Person {
  const namesOf = ({ id, name }: Person): string[] => [fold(name), ...(id === member.id ? ['me'] : [])];
  const exact = byIdOrName(wanted, people, namesOf);
  const isSettled = exact.length > 0 || idIn(wanted) !== undefined;
  const matches = isSettled ? exact : matchNames(wanted, people, ({ name }) => [name], ['plain', 'word']).matches;
  const person = onlyOne(field, wanted, matches);
  if (person) return person;
  const hint = `The household is ${listed(people.map(({ name }) => quote(name)))}. add_child adds a child.`;
  throw refuseFields('not_found', [problem(field, `Nobody in the household is called ${quote(wanted)}.`)], hint);
}

export const turnIdsOf = ({ turns }: Pick<ChoreRow, 'turns'>): number[] => JSON.parse(turns ?? '[]');

function among(people: Person[], ids: (number | null)[]): Person[] {
  return ids.map((id) => people.find((person) => person.id === id)).filter((person) => person !== undefined);
}

/** The people who take turns, in the order given. */
export function turnsOf(chore: Rotation, people: Person[]): Person[] {
  return among(people, turnIdsOf(chore));
}

/** The same people, starting with the one whom the order has reached. */
export function queueOf(chore: Rotation, people: Person[]): Person[] {
  const ids = turnIdsOf(chore);
  const start = Math.max(0, ids.indexOf(chore.turnId ?? 0));
  return among(people, [...ids.slice(start), ...ids.slice(0, start)]);
}

/** Undefined if anyone may do it. */
export function whoseTurn(chore: Rotation, people: Person[]): Person | undefined {
  return people.find(({ id }) => id === chore.standInId) ?? queueOf(chore, people)[0];
}

/** The order goes on as it would have, whoever did this turn. */
export function nextTurn(chore: Rotation, people: Person[]): Turn {
  const [present, next = present] = queueOf(chore, people);
  return { turnId: next?.id ?? chore.turnId, standInId: null };
}
