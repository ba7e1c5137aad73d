import { LISTS } from '../../../../views/list/labels.ts';
import { ListPage } from '../../../../views/list/list-page.tsx';
import { SurprisePage } from '../../../../views/list/surprise-page.tsx';
import { visibleMembers } from '../../../domain/members.ts';
import { Refusal } from '../../../engine/refusal.ts';
import { formInput } from '../../../web/pages/form-input.ts';
import type { Pages } from '../../../web/pages/pages.ts';
import { shownRows } from '../../../web/pages/paging.ts';
import { wordsForPeople } from '../../../web/pages/refusal-words.ts';
import type { Visit } from '../../../web/pages/visit.ts';
import { createEntry } from '../actions/create-entry.ts';
import { listCategories } from '../actions/list-categories.ts';
import { listEntries } from '../actions/list-entries.ts';
import { pickRandom } from '../actions/pick-random.ts';
import { listing } from '../fields.ts';
import { entriesWithoutSubEvents } from '../records.ts';
import type { Entry } from '../results.ts';
import { KINDS, type Kind } from '../rows.ts';
import { selectedIds } from './bulk.tsx';

const PAGE_SIZE = 16;
const MAX_SELECTED = 200;

/** The fields of the address that have a value and are among `names`: a shared link may have gained others. */
function filledQuery({ query }: Visit, names: string[]): URLSearchParams {
  const pairs = names.flatMap((name) => [query[name] ?? []].flat().map((value) => [name, value] as [string, string]));
  return new URLSearchParams(pairs.filter(([, value]) => value.trim() !== ''));
}

function inputOf(query: URLSearchParams): object {
  const given = [...query.keys()].filter((name) => name !== 'select');
  return formInput(listing, Object.fromEntries(given.map((name) => [name, query.getAll(name)])));
}

async function matches(
  visit: Visit,
  kind: Kind,
  query: URLSearchParams,
): Promise<{ entries: Entry[]; total: number; problem?: string }> {
  try {
    const { entries, total } = await visit.read(listEntries, {
      ...inputOf(query),
      kind,
      limit: shownRows(visit, PAGE_SIZE).limit,
      full: false,
    });
    const whole = entriesWithoutSubEvents(
      visit.ctx,
      entries.map(({ id }) => id),
    );
    return { entries: whole.map((entry, index) => ({ ...entry, km: entries[index]?.km })), total };
  } catch (error) {
    if (!(error instanceof Refusal && ['invalid_input', 'not_found'].includes(error.code))) throw error;
    return { entries: [], total: 0, problem: wordsForPeople(error).message };
  }
}

/** What is selected so far. "All that match" stops at the most that one change takes, and says so. */
async function selection(
  visit: Visit,
  kind: Kind,
  query: URLSearchParams,
): Promise<{ selected: number[]; problem?: string }> {
  if (!visit.query.all) return { selected: selectedIds(visit) ?? [] };
  const { entries, total } = await visit.read(listEntries, {
    ...inputOf(query),
    kind,
    limit: MAX_SELECTED,
    offset: 0,
    full: false,
  });
  const selected = entries.map((entry) => entry.id);
  if (selected.length === total) return { selected };
  return { selected, problem: `The first ${selected.length} of ${total} are selected, which is the most at a time.` };
}

export function listPages(pages: Pages): void {
  for (const kind of KINDS) {
    pages.show(LISTS[kind].path, async (visit) => {
      const query = filledQuery(visit, [...Object.keys(listing.shape), 'select']);
      const { categories } = await visit.read(listCategories);
      const members = visibleMembers(visit.ctx).filter((member) => member.role !== 'guest');
      const found = await matches(visit, kind, query);
      const chosen = found.problem ? { selected: [] } : await selection(visit, kind, query);
      return (
        <ListPage
          kind={kind}
          query={query}
          categories={categories}
          members={members}
          {...shownRows(visit, PAGE_SIZE)}
          {...found}
          {...chosen}
        />
      );
    });

    pages.show(
      `${LISTS[kind].path}/surprise`,
      async (visit) => {
        const query = filledQuery(visit, Object.keys(pickRandom.input.shape));
        const { entry } = await visit.read(pickRandom, { ...inputOf(query), kind });
        return <SurprisePage kind={kind} entry={entry} query={query} />;
      },
      { still: true },
    );
  }

  // The unfiltered list is where the new entry is sure to show.
  pages.change('/entries', createEntry, { next: (_visit, { result }) => LISTS[result.entry.kind].path });
}
