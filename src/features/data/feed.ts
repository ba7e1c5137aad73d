import { pipeline } from 'node:stream/promises';
import { hashToken, newToken } from '../../auth/secrets.ts';
import { loadPerson } from '../../engine/access/actor.ts';
import { type Context, createContext } from '../../engine/context.ts';
import { Refusal } from '../../engine/refusal.ts';
import { streamPaced } from '../../lib/pacing.ts';
import { originOf } from '../../web/http/origin.ts';
import type { Api } from '../../web/part.ts';

/** Within a write: replaces any earlier address. Returns the new one, of which only a hash is stored. */
export function createFeed({ store, member, now, origin }: Context): string {
  const token = newToken();
  store.run('REPLACE INTO calendarFeeds VALUES (?, ?, ?)', member.id, hashToken(token), now);
  return `${origin}/feed/${token}.ics`;
}

export function revokeFeed({ store }: Context, memberId: number): void {
  store.delete('calendarFeeds', { memberId });
}

export function feedCreatedAt({ store, member }: Context): number | undefined {
  return store.value<number>('SELECT createdAt FROM calendarFeeds WHERE memberId = ?', member.id);
}

export function feedRoute({ router, engine }: Api): void {
  router.get('/feed/:token.ics', async (req, res) => {
    const { store, config } = engine;
    const memberId = store.value<number>(
      'SELECT memberId FROM calendarFeeds WHERE hash = ?',
      hashToken(req.params.token),
    );
    const person = memberId && loadPerson(store, memberId);
    if (!person)
      throw new Refusal('not_found', 'There is no such feed. Make a new address under Settings → Your data.');
    const { calendarOf } = await import('./calendar.ts');
    const calendar = await calendarOf(createContext(engine, person, originOf(config, req)));
    res.set({ 'Cache-Control': 'no-store', 'X-Content-Type-Options': 'nosniff' }).type('text/calendar');
    await pipeline(streamPaced(calendar), res);
  });
}
