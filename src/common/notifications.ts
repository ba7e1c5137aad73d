import type { Services } from '../engine/context.ts';
import { clip } from '../engine/text.ts';

export interface Notification {
  text: string;
  /** The page that it is about. */
  url: string;
  /** The member whose words it carries, with whom it is erased. */
  fromMemberId?: number;
}

/** Within a write: puts a line in a member's inbox. It is pushed to their devices only once that is committed. */
export function notify({ store, clock }: Services, memberId: number, { text, url, fromMemberId }: Notification): void {
  store.insert('notifications', { memberId, fromMemberId, text: clip(text, 300), url, at: clock() });
}
