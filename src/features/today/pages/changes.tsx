import type { VNode } from 'preact';
import { ChangesPage } from '../../../../views/today/changes-page.tsx';
import { shownRows } from '../../../web/pages/paging.ts';
import type { Visit } from '../../../web/pages/visit.ts';
import { recentChanges } from './recent.ts';

const PAGE_SIZE = 20;

export async function showChanges(visit: Visit): Promise<VNode> {
  const { limit, more } = shownRows(visit, PAGE_SIZE);
  return <ChangesPage {...(await recentChanges(visit.ctx, { limit, before: visit.before }))} more={more} />;
}
