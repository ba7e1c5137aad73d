import type { Actor } from '../access/actor.ts';
import type { Services } from '../context.ts';
import type { Audience } from '../table.ts';
import { isIn } from './audience.ts';

interface ChangedThing {
  /** Its table. */
  thing: string;
  id: number;
  /** Who could see it before the change, and who can after. */
  audiences: Audience[];
}

/** Something that a commit has made so. It names things, and holds none of their content. */
export type RoomEvent =
  | { type: 'change'; roomId: number; activityId: number; things: ChangedThing[] }
  | { type: 'approval'; roomId: number; approvalId: number; memberId: number; connectionId: number; shared: boolean }
  /** Something that is in no list of changes is new for these readers' pages. */
  | { type: 'refresh'; roomId: number; audience: Audience }
  | { type: 'notification'; memberId: number };

/** Within a write. Listeners hear of it only if that part of the write is committed. */
export function announce({ store }: Pick<Services, 'store'>, event: RoomEvent): void {
  store.commits.notices.push(event);
}

/** Calls `listener` once after each commit that announced something. Returns what stops that. */
export function onCommit(
  { store, log }: Pick<Services, 'store' | 'log'>,
  listener: (events: RoomEvent[]) => void,
): () => void {
  const guarded = (events: unknown[]): void => {
    try {
      listener(events as RoomEvent[]);
    } catch (error) {
      log.error({ err: error }, 'A listener failed after a commit');
    }
  };
  store.commits.on('commit', guarded);
  return () => void store.commits.off('commit', guarded);
}

/** The part of an event that is this member's to know of, if any is. A connection's scopes are the caller's to check. */
export function eventFor({ room, member }: Pick<Actor, 'room' | 'member'>, event: RoomEvent): RoomEvent | undefined {
  if (event.type === 'notification') return event.memberId === member.id ? event : undefined;
  if (event.roomId !== room.id) return undefined;
  if (event.type === 'refresh') return isIn(event.audience, member) ? event : undefined;
  if (event.type === 'approval')
    return event.memberId === member.id || (event.shared && member.role === 'admin') ? event : undefined;
  const things = event.things.filter(({ audiences }) => audiences.some((audience) => isIn(audience, member)));
  return things.length > 0 ? { ...event, things } : undefined;
}
