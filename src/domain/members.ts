import { z } from 'zod';
import { ROLES, type Role } from '../engine/access/actor.ts';
import type { Context, Services } from '../engine/context.ts';
import { minutes } from '../engine/input/fields.ts';
import { notFound } from '../engine/refusal.ts';
import { fold, plainName } from '../lib/text/folding.ts';
import { quote } from '../lib/text/wording.ts';
import { nameConflict, nameTaken } from './names.ts';

export interface MemberRow {
  id: number;
  roomId: number;
  name: string;
  foldedName: string;
  handle: string;
  role: Role;
  timezone: string | null;
  aiOnly: number;
  invitedBy: number | null;
  addedAt: number;
  removed: number;
  viaAi: string | null;
  child: number;
  /** Null until they have been asked. */
  shareBusy: number | null;
  /** JSON. Null is `DEFAULT_REMINDERS`. */
  remindBefore: string | null;
}

/** Minutes before a timed event. */
const DEFAULT_REMINDERS = [30];

export function usualReminders({ store }: Pick<Services, 'store'>, memberId: number): number[] {
  const usual = store.value<string>('SELECT remindBefore FROM members WHERE id = ?', memberId);
  return usual ? JSON.parse(usual) : DEFAULT_REMINDERS;
}

export const remindBefore = z
  .array(minutes(0, 4 * 7 * 24 * 60))
  .max(3)
  .meta({ label: 'Remind me' });

/** Reminders in their one stored spelling. */
export function storedReminders(minutes: number[]): string {
  return JSON.stringify([...new Set(minutes)].sort((a, b) => b - a));
}

export const memberSchema = z
  .strictObject({
    id: z.int(),
    name: z.string(),
    role: z.enum(ROLES),
    timezone: z.string().optional(),
    aiOnly: z.literal(true).optional(),
    child: z.literal(true).optional(),
    shareBusy: z.boolean().optional(),
    remindBefore: z.array(z.int()).optional(),
    viaAi: z.string().optional(),
  })
  .meta({ record: 'member' });

export type MemberRecord = z.output<typeof memberSchema>;

export function memberRecord(row: MemberRow): MemberRecord {
  const { id, name, role, timezone, aiOnly, child, viaAi } = row;
  return {
    id,
    name,
    role,
    timezone: timezone ?? undefined,
    aiOnly: aiOnly ? true : undefined,
    child: child ? true : undefined,
    shareBusy: row.shareBusy === null ? undefined : row.shareBusy === 1,
    remindBefore: row.remindBefore ? JSON.parse(row.remindBefore) : undefined,
    viaAi: viaAi ?? undefined,
  };
}

/** Oneself and the household, or for a guest only oneself. Admins, who can remove them, also see guests. */
export function visibleMembers({ store, room, member }: Context): MemberRow[] {
  return store
    .all<MemberRow>('SELECT * FROM members WHERE roomId = ? AND NOT removed ORDER BY id', room.id)
    .filter(
      ({ id, role }) => id === member.id || member.role === 'admin' || (member.role === 'member' && role !== 'guest'),
    );
}

/** The admins who are people, and so can decide something. */
export function humanAdmins({ store }: Services, roomId: number): Pick<MemberRow, 'id' | 'name'>[] {
  const sql =
    "SELECT id, name FROM members WHERE roomId = ? AND role = 'admin' AND NOT aiOnly AND NOT removed ORDER BY id";
  return store.all(sql, roomId);
}

export function adminNames(ctx: Context): string[] {
  return humanAdmins(ctx, ctx.room.id).map(({ name }) => name);
}

/** Also of a member who has left. */
export function memberName({ store }: Services, id: number): string {
  return String(store.value('SELECT name FROM members WHERE id = ?', id));
}

export function findMember(ctx: Context, id: number): MemberRow {
  const member = visibleMembers(ctx).find((visible) => visible.id === id);
  if (!member) throw notFound('member', id, 'list_members gives their ids.');
  return member;
}

/** The columns for a name that nobody else in the room has. */
export function freeName(
  { store }: Services,
  roomId: number,
  name: string,
  ownId?: number,
): { name: string; foldedName: string } {
  if (!nameTaken(store, 'members', { roomId, removed: 0 }, name, ownId)) return { name, foldedName: fold(name) };
  throw nameConflict(
    `The name ${quote(name)} cannot be used in this room. Names must differ: add a surname or an initial.`,
  );
}

/** Adds a member, as yet without a PIN. Their handle never changes, and is never given again. */
export function insertMember(
  services: Services,
  roomId: number,
  member: { name: string; role: Role; aiOnly?: boolean; child?: boolean; timezone?: string; invitedBy?: number },
): number {
  const { store } = services;
  const base = plainName(member.name).replaceAll(' ', '').slice(0, 24).toWellFormed();
  let handle = base;
  for (let suffix = 2; store.find('members', { roomId, handle }); suffix++) handle = `${base}${suffix}`;
  const id = store.insert('members', {
    ...member,
    ...freeName(services, roomId, member.name),
    roomId,
    handle,
    addedAt: services.clock(),
  });
  store.insert('accounts', { memberId: id });
  return id;
}

/** The ids of the guests of `:room` besides `:me`, those who have left included. */
export const OTHER_GUESTS = "SELECT id FROM members WHERE roomId = :room AND role = 'guest' AND id != :me";
