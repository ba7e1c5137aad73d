import { AgendaPage } from '../../../../views/plans/agenda-page.tsx';
import { PendingPage } from '../../../../views/plans/pending-page.tsx';
import { agendaOf, checkRange } from '../../../common/agenda.ts';
import { today } from '../../../engine/context.ts';
import { authorize } from '../../../engine/permissions.ts';
import { addDays } from '../../../engine/time.ts';
import type { Pages } from '../../../web/pages.ts';
import { getAgenda } from '../actions/get-agenda.ts';
import { getPending } from '../actions/get-pending.ts';
import { countsOf } from './counts.ts';

const DAYS_SHOWN = 7;

export function overviewPages(pages: Pages): void {
  pages.show('/plans/pending', async (visit) => {
    const paging = visit.form(getPending.input, { offset: visit.query.offset ?? '' }) as {
      limit: number;
      offset?: number;
    };
    const pending = await visit.read(getPending, paging);
    return <PendingPage counts={countsOf(visit.ctx)} {...pending} limit={paging.limit} offset={paging.offset ?? 0} />;
  });

  pages.show('/plans/agenda', (visit) => {
    const { ctx, query } = visit;
    authorize(ctx, getAgenda);
    const given = visit.form(getAgenda.input, { from: query.from ?? '', to: query.to ?? '' }) as Record<string, string>;
    const { from = today(ctx), to = addDays(from, DAYS_SHOWN - 1) } = given;
    const items = agendaOf(ctx, checkRange({ from, to }));
    return (
      <AgendaPage
        counts={countsOf(ctx)}
        items={items}
        from={from}
        to={to}
        earlier={addDays(from, -DAYS_SHOWN)}
        later={addDays(to, 1)}
      />
    );
  });
}
