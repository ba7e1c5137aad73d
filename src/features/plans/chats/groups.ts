import { z } from 'zod';
import { byIdOrName, chooseById, idIn, nameConflict, onlyOne } from '../../../domain/names.ts';
import { notify } from '../../../domain/notifications.ts';
import type { Context } from '../../../engine/context.ts';
import { invalidField, Refusal } from '../../../engine/refusal.ts';
import { fold } from '../../../lib/text/folding.ts';
import { matchNames } from '../../../lib/text/matching.ts';
import { listed, quote } from '../../../lib/text/wording.ts';
import { guestWrote } from '../authors.ts';
import { type Person, personSchema } from '../people/contacts.ts';
import { sender } from '../people/names.ts';
import type { Candidates } from '../people/resolve.ts';
import { chatPath, peopleIn } from './chats.ts';

export const MAX_GROUP_SIZE = 50;

export interface GroupRow {
  id: number;
  name: string;
  addedBy: number;
  via: string | null;
}

export const groupSchema = z
  .strictObject({
    id: z.int(),
    name: z.string(),
    members: z.array(personSchema),
    viaAi: z.string().optional(),
    fromOutside: z.literal(true).optional(),
  })
  .meta({ record: 'group' });
export type GroupRecord = z.output<typeof groupSchema>;

export function myGroups({ store, member }: Context): GroupRow[] {
  return store.all<GroupRow>(
    'SELECT g.* FROM groupMembers JOIN chatGroups g ON g.id = groupId WHERE memberId = ? ORDER BY name COLLATE NOCASE',
    member.id,
  );
}

/** The member's group of this id or whole name. Part of a name is only offered, since it may mean a group that they are not in. */
export function findGroup(ctx: Context, wanted: string): GroupRow {
  const groups = myGroups(ctx);
  const { matches, fit } =
    idIn(wanted) === undefined
      ? matchNames(wanted, groups, ({ name }) => [name])
      : { matches: byIdOrName(wanted, groups, ({ name }) => [fold(name)]), fit: 'exact' };
  const group = fit === 'exact' || fit === 'plain' ? onlyOne('group', wanted, matches) : undefined;
  if (group) return group;
  const missing = `There is no group ${quote(wanted)}.`;
  if (matches.length === 0) throw new Refusal('not_found', missing, 'get_groups lists the groups that you are in.');
  const names = listed(
    matches.map(({ name }) => quote(name)),
    'or',
  );
  throw new Refusal('not_found', `${missing} Did you mean ${names}?`, chooseById(matches));
}

export function groupCandidates(ctx: Context, groupId: number): Candidates {
  return { people: peopleIn(ctx, groupId), where: 'in this group' };
}

export function groupRecord(ctx: Context, group: GroupRow): GroupRecord {
  const { id, name, via } = group;
  const members = peopleIn(ctx, id).map((member) => ({ name: member.name, handle: member.handle }));
  return { id, name, members, viaAi: via ?? undefined, fromOutside: guestWrote(ctx, 'chatGroups', group) };
}

export function checkGroupName(ctx: Context, name: string, ownId?: number): void {
  if (idIn(name) !== undefined)
    throw invalidField('name', 'A name cannot be digits alone. Add a word to it.', 'Digits alone would read as an id.');
  if (myGroups(ctx).some((group) => group.id !== ownId && fold(group.name) === fold(name))) {
    throw nameConflict(`You are in a group called ${quote(name)} already. Use that group, or another name.`);
  }
}

/** Notifies the others among these people of what the member did. */
export function notifyGroupMembers(ctx: Context, ids: number[], did: string, url: string): void {
  const fromMemberId = ctx.member.id;
  for (const id of ids.filter((other) => other !== fromMemberId))
    notify(ctx, id, { text: `${sender(ctx)} ${did}.`, url, fromMemberId });
}

export function addToGroup(ctx: Context, group: Pick<GroupRow, 'id' | 'name'>, people: Person[]): void {
  const ids = people.map(({ id }) => id);
  for (const memberId of ids) ctx.store.insert('groupMembers', { groupId: group.id, memberId, addedAt: ctx.now });
  notifyGroupMembers(ctx, ids, `added you to ${quote(group.name)}`, chatPath(group.id));
  if (peopleIn(ctx, group.id).length > MAX_GROUP_SIZE) {
    throw new Refusal('invalid_input', `A group can have ${MAX_GROUP_SIZE} people at most. Add fewer people.`);
  }
}

/** A line in the chat for each. It only reports a change, so it is no part of one: an undo adds its own line. */
export function noteMembership(ctx: Context, chatId: number, ids: number[], text: 'joined' | 'left'): void {
  const { store, now } = ctx;
  store.capture.ignoring(() => {
    for (const id of ids) store.insert('messages', { chatId, addedBy: id, aboutId: id, text, at: now });
  });
}

export function mayChangeMembers({ member }: Context, group: GroupRow): boolean {
  return member.role !== 'guest' || group.addedBy === member.id;
}
