import type { VNode } from 'preact';
import { TodayPage } from '../../../../views/today/today-page.tsx';
import { lastActivityBefore } from '../../../domain/change-feed.ts';
import { visibleMembers } from '../../../domain/members.ts';
import { type Context, today } from '../../../engine/context.ts';
import { TODAY_SECTIONS } from '../../../engine/today.ts';
import { Pacer } from '../../../lib/pacing.ts';
import type { Visit } from '../../../web/pages/visit.ts';
import type { TodayContent } from '../../../web/part.ts';
import { loadDay } from '../day.ts';
import { isReadable } from '../readable-features.ts';
import { noteVisit } from '../visits.ts';
import { recentChanges } from './recent.ts';

const CHANGES_SHOWN = 5;
const ITEMS_A_LATER_DAY = 5;
/** Someone who has made this many changes has found their way. */
const FIRST_CHANGES = 5;

function isNewHere({ store, room, member }: Context): boolean {
  const sql = `SELECT count(*) FROM (SELECT 1 FROM activity WHERE roomId = ? AND isRead = 0 AND outcome = 'done'
    AND memberId = ? LIMIT ${FIRST_CHANGES})`;
  return store.count(sql, room.id, member.id) < FIRST_CHANGES;
}

export async function showToday(visit: Visit): Promise<VNode> {
  const { ctx, site } = visit;
  const lastVisit = await noteVisit(ctx, visit.isUnseen);
  // The page has sections of its own, and needs only those whose things would also be on the schedule.
  const { events, next } = await loadDay(ctx, today(ctx), ITEMS_A_LATER_DAY, ({ agenda }) => agenda !== undefined);
  const contents: TodayContent[] = [];
  const pacer = new Pacer();
  for (const feature of site.features) {
    if (feature.todayPage && isReadable(ctx, feature)) contents.push(await feature.todayPage(visit));
    if (pacer.due) await pacer.pause();
  }
  const sections = TODAY_SECTIONS.map((name) => ({ name, parts: contents.flatMap((content) => content[name] || []) }));
  const news = await recentChanges(ctx, { limit: CHANGES_SHOWN, othersAfter: lastActivityBefore(ctx, lastVisit) });
  return (
    <TodayPage
      offers={site.features.flatMap((feature) => feature.todayOffer?.(visit) ?? [])}
      sections={sections}
      events={events}
      next={next}
      news={news.items}
      firstSteps={
        isNewHere(ctx) ? { invite: ctx.member.role === 'admin' && visibleMembers(ctx).length === 1 } : undefined
      }
    />
  );
}
