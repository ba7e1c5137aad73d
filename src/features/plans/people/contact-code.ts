import { createHmac } from 'node:crypto';
import { saltOf } from '../../../auth/pins.ts';
import { readCode } from '../../../auth/secrets.ts';
import { secondsToWait, spend, tooMany } from '../../../engine/access/limits.ts';
import type { Context, Services } from '../../../engine/context.ts';
import { Refusal } from '../../../engine/refusal.ts';
import { HOUR } from '../../../lib/time/durations.ts';
import type { Row } from '../../../store/capture.ts';
import { PERSON, type Person } from './contacts.ts';

function changesOf({ store }: Context, memberId: number): number {
  return store.count('SELECT changes FROM contactCodes WHERE memberId = ?', memberId);
}

/** Derived from the room's secret, so that it is stored nowhere and means nothing in another room. */
function codeOf(ctx: Context, memberId: number): string {
  const digits = createHmac('sha256', saltOf(ctx, ctx.room.id))
    .update(`contact code ${memberId} ${changesOf(ctx, memberId)}`)
    .digest('hex')
    .toUpperCase();
  return `${digits.slice(0, 4)}-${digits.slice(4, 8)}-${digits.slice(8, 12)}`;
}

export function ownCode(ctx: Context): string {
  return codeOf(ctx, ctx.member.id);
}

export function replaceCode(ctx: Context): void {
  const key = { memberId: ctx.member.id };
  const changes = changesOf(ctx, key.memberId) + 1;
  if (changes === 1) ctx.store.insert('contactCodes', { ...key, changes });
  else ctx.store.update('contactCodes', key, { changes });
}

/** Restoring a backup must not bring back a code that was replaced. */
export function keepCodeChanges({ store }: Services, row: Row): void {
  const sql = `INSERT INTO contactCodes (memberId, changes) VALUES (:memberId, :changes)
    ON CONFLICT DO UPDATE SET changes = max(changes, :changes)`;
  store.run(sql, row);
}

/** Within a write: whose code this is. Wrong tries are counted, those of a dry run too. */
export function findByContactCode(ctx: Context, typed: string): Person {
  const tries = { key: `contact-code:${ctx.member.id}`, max: 10, windowMs: HOUR };
  const wait = secondsToWait(ctx, tries);
  if (wait) throw tooMany('There have been too many wrong contact codes.', wait);
  // A QR code holds a link that ends in the code.
  const code = readCode(typed.slice(typed.lastIndexOf('=') + 1));
  const holder = ctx.store
    .all<Person>(
      `SELECT ${PERSON} FROM members m WHERE roomId = ? AND NOT removed AND NOT aiOnly AND NOT child`,
      ctx.room.id,
    )
    .find(({ id }) => readCode(codeOf(ctx, id)) === code);
  if (holder) return holder;
  const message = 'Nobody in this room has that contact code. They can read theirs out from Plans → People.';
  throw new Refusal('not_found', message, undefined, {
    problems: [{ field: 'code', message }],
    afterRollback: (): void => spend(ctx, tries),
  });
}
