import { z } from 'zod';
import type { Context } from '../../../engine/context.ts';
import { isoInstant } from '../../../lib/time/zones.ts';
import { IS_KNOWN, MY_CONTACT_SOURCES } from './visibility.ts';

export interface Person {
  id: number;
  name: string;
  /** With its @. */
  handle: string;
  guest: number;
  child: number;
  /** Whether they have left the room. */
  hasLeft: number;
}

export const personSchema = z.strictObject({ name: z.string(), handle: z.string() });

export const contactSchema = personSchema.extend({
  guest: z.literal(true).optional(),
  lastTalkedAt: z.string().optional(),
  addedAt: z.string(),
  openItemsTogether: z.int(),
});
export type ContactRecord = z.output<typeof contactSchema>;

/** What makes one contact likelier to be meant than another. */
export interface ContactWithStats extends Person {
  lastTalkedAt: number | null;
  addedAt: number;
  openItemsTogether: number;
}

export const PERSON =
  "m.id, m.name, '@' || m.handle AS handle, m.role = 'guest' AS guest, m.child, m.removed AS hasLeft";

function known({ store, member }: Context, removed: 0 | 1, child: 0 | 1 = 0): Person[] {
  return store.all<Person>(
    `SELECT ${PERSON} FROM members me JOIN members m ON m.roomId = me.roomId
     WHERE me.id = :me AND m.removed = :removed AND m.child = :child AND NOT m.aiOnly AND ${IS_KNOWN} ORDER BY m.foldedName`,
    { me: member.id, removed, child },
  );
}

/** The member and their contacts, by name. */
export function knownPeople(ctx: Context): Person[] {
  return known(ctx, 0);
}

/** They can be in events, but are nobody's contact: nothing can be sent to them. */
export function knownChildren(ctx: Context): Person[] {
  return known(ctx, 0, 1);
}

/** The member's contacts who have left the room. */
export function formerContacts(ctx: Context): Person[] {
  return known(ctx, 1);
}

export function contactsOf(ctx: Context): Person[] {
  return knownPeople(ctx).filter(({ id }) => id !== ctx.member.id);
}

/** The columns by which a contact or a direct chat names its two people. */
export function pair(a: number, b: number): { firstId: number; secondId: number } {
  return { firstId: Math.min(a, b), secondId: Math.max(a, b) };
}

const CONTACT_STATS = `
  SELECT
    (SELECT at FROM messages WHERE chatId =
      (SELECT id FROM chats WHERE firstId = min(:me, :id) AND secondId = max(:me, :id)) ORDER BY id DESC LIMIT 1) AS lastTalkedAt,
    iif((m.role != 'guest' AND me.role != 'guest') OR m.invitedBy IS me.id OR me.invitedBy IS m.id,
      max(m.addedAt, me.addedAt), (SELECT min(addedAt) FROM (${MY_CONTACT_SOURCES}) WHERE id = :id)) AS addedAt
  FROM members m, members me WHERE m.id = :id AND me.id = :me`;

const MAX_OPEN_COUNTED = 1000;
const AM_IN =
  "EXISTS (SELECT 1 FROM participants WHERE commitmentId = c.id AND memberId = :me AND answer != 'declined')";
const COMING_EVENTS = `SELECT id FROM commitments c WHERE roomId = :room AND coalesce(ends, starts) >= :today
  AND kind = 'event' AND NOT cancelled AND ${AM_IN} ORDER BY coalesce(ends, starts) LIMIT ${MAX_OPEN_COUNTED}`;
const OPEN_REQUESTS = `SELECT DISTINCT c.id FROM participants CROSS JOIN commitments c ON c.id = commitmentId
  WHERE memberId IN (SELECT id FROM members WHERE roomId = :room) AND answer IN ('pending', 'accepted')
    AND kind = 'request' AND NOT cancelled AND ${AM_IN} LIMIT ${MAX_OPEN_COUNTED}`;
const OPEN_TOGETHER = `SELECT memberId AS id, count(*) AS count
  FROM (SELECT * FROM (${COMING_EVENTS}) UNION ALL SELECT * FROM (${OPEN_REQUESTS})) open
  CROSS JOIN participants ON commitmentId = open.id WHERE answer != 'declined' GROUP BY memberId`;

/** The likeliest first: whoever was talked to last, then whoever has most open with the member, then the newest. */
export function byLikelihood(ctx: Context, people: Person[]): ContactWithStats[] {
  const me = ctx.member.id;
  const open = ctx.store.all<{ id: number; count: number }>(OPEN_TOGETHER, {
    me,
    room: ctx.room.id,
    today: isoInstant(ctx.now).slice(0, 10),
  });
  return people
    .map(
      (person) =>
        ({
          ...person,
          ...ctx.store.get<ContactWithStats>(CONTACT_STATS, { me, id: person.id }),
          openItemsTogether: open.find(({ id }) => id === person.id)?.count ?? 0,
        }) as ContactWithStats,
    )
    .sort(
      (a, b) =>
        (b.lastTalkedAt ?? 0) - (a.lastTalkedAt ?? 0) ||
        b.openItemsTogether - a.openItemsTogether ||
        b.addedAt - a.addedAt,
    );
}

export function contactRecord(contact: ContactWithStats): ContactRecord {
  return {
    name: contact.name,
    handle: contact.handle,
    guest: contact.guest ? true : undefined,
    lastTalkedAt: contact.lastTalkedAt === null ? undefined : isoInstant(contact.lastTalkedAt),
    addedAt: isoInstant(contact.addedAt),
    openItemsTogether: contact.openItemsTogether,
  };
}

/** "Alex Kim (@alexkim)". */
export function nameWithHandle({ name, handle }: Pick<Person, 'name' | 'handle'>): string {
  return `${name} (${handle})`;
}
