import type { VNode } from 'preact';
import { ChecklistPage } from '../../../../views/checklists/checklist-page.tsx';
import { ChecklistRows, ChecklistsPage } from '../../../../views/checklists/checklists-page.tsx';
import { DeleteChecklistPage, EditChecklistPage } from '../../../../views/checklists/edit-pages.tsx';
import { idText } from '../../../domain/names.ts';
import { single } from '../../../web/http/body.ts';
import type { Pages } from '../../../web/pages/pages.ts';
import type { Visit } from '../../../web/pages/visit.ts';
import type { TodayContent } from '../../../web/part.ts';
import { deleteChecklist } from '../actions/delete-checklist.ts';
import { getChecklist } from '../actions/get-checklist.ts';
import { MAX_ORDERED_SECTIONS, saveChecklist } from '../actions/save-checklist.ts';
import type { ChecklistRecord } from '../checklists.ts';
import { openChecklists } from '../checklists.ts';
import type { ItemRecord } from '../items.ts';
import { suggestionsFor } from '../past-items.ts';

const MAX_ON_TODAY = 4;

/** The checklist in the page's address. */
export const listIn = (visit: Visit): string => idText(visit.id('list'));

export async function readLists(visit: Visit): Promise<ChecklistRecord[]> {
  return (await visit.read(getChecklist)).lists ?? [];
}

export async function readList(
  visit: Visit,
): Promise<{ list: ChecklistRecord; items: ItemRecord[]; sections: string[] }> {
  const { list, items = [], sections = [] } = await visit.read(getChecklist, { list: listIn(visit) });
  return { list: list as ChecklistRecord, items, sections };
}

async function checklistsPage(visit: Visit): Promise<VNode> {
  return <ChecklistsPage lists={await readLists(visit)} />;
}

async function checklistPage(visit: Visit): Promise<VNode> {
  const { list, items } = await readList(visit);
  const open = items.filter((item) => !item.done);
  return <ChecklistPage list={list} items={items} suggestions={suggestionsFor(visit.ctx, list.id, open)} />;
}

export function todayPage({ ctx }: Visit): TodayContent {
  const lists = openChecklists(ctx, MAX_ON_TODAY);
  return { checklists: lists.length > 0 && <ChecklistRows lists={lists} /> };
}

export function checklistPages(pages: Pages): void {
  pages.show('/checklists', checklistsPage);
  pages.change('/checklists', saveChecklist, { next: (_visit, { result }) => `/checklists/${result.list.id}` });

  pages.show('/checklists/:list', checklistPage);

  pages.show('/checklists/:list/edit', async (visit) => <EditChecklistPage {...(await readList(visit))} />);
  pages.change('/checklists/:list/edit', saveChecklist, {
    input: (visit, fields) => ({
      ...fields,
      list: listIn(visit),
      ...('emoji' in visit.body && !fields.emoji && { clear: ['emoji'] }),
    }),
    next: (visit) => `/checklists/${visit.id('list')}`,
  });

  pages.change('/checklists/:list/sections', saveChecklist, {
    async input(visit) {
      const { sections } = await readList(visit);
      const [moved, before] = [single(visit.body.section), single(visit.body.before)];
      const stillThere = sections.includes(moved) && sections.includes(before);
      const order = stillThere
        ? sections.flatMap((each) => (each === before ? [moved, before] : each === moved ? [] : each))
        : sections;
      return { list: listIn(visit), sections: order.slice(0, MAX_ORDERED_SECTIONS) };
    },
  });

  pages.show('/checklists/:list/delete', async (visit) => <DeleteChecklistPage list={(await readList(visit)).list} />);
  pages.change('/checklists/:list/delete', deleteChecklist, {
    input: (visit) => ({ list: listIn(visit) }),
    next: () => '/checklists',
  });
}
