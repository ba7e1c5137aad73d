import { ChoreFormPage } from '../../../../views/chores/chore-form-page.tsx';
import { ChorePage } from '../../../../views/chores/chore-page.tsx';
import { ChoresPage } from '../../../../views/chores/chores-page.tsx';
import { ConfirmPage } from '../../../../views/shared/confirm-page.tsx';
import { idText } from '../../../domain/names.ts';
import { authorize } from '../../../engine/access/permissions.ts';
import { roomToday } from '../../../engine/context.ts';
import { quote } from '../../../lib/text/wording.ts';
import { ownChanges } from '../../../web/pages/drafts.ts';
import type { Pages } from '../../../web/pages/pages.ts';
import type { Visit } from '../../../web/pages/visit.ts';
import { completeChore } from '../actions/complete-chore.ts';
import { deleteChore } from '../actions/delete-chore.ts';
import { listChores } from '../actions/list-chores.ts';
import { saveChore } from '../actions/save-chore.ts';
import { type ChoreRow, chorePath, choreRecord, findChore } from '../chore.ts';
import { TALLY_DAYS } from '../tally.ts';
import { type Person, possibleTakers } from '../turns.ts';
import { choreDraft, choreInput } from './chore-form.ts';

const reference = (visit: Visit): { chore: string } => ({ chore: idText(visit.id()) });
const peopleOf = ({ ctx }: Visit): Person[] => possibleTakers(ctx, ctx.room.id);

function choreOf(visit: Visit): ChoreRow {
  authorize(visit.ctx, listChores);
  return findChore(visit.ctx, reference(visit).chore);
}

function newChore(visit: Visit): object {
  const typed = Object.keys(choreDraft(peopleOf(visit))).map((name) => [name, String(visit.body[name] ?? '')]);
  const filled = Object.fromEntries(typed.filter(([name, value]) => value || name === 'title'));
  return choreInput(filled, filled);
}

function changesTo(visit: Visit): object {
  const people = peopleOf(visit);
  const current = choreDraft(people, choreOf(visit));
  const words = Object.fromEntries(people.map(({ id, name }) => [idText(id), name]));
  const changes = ownChanges(visit, current, { words });
  return { ...choreInput(changes, { ...current, ...changes }), ...reference(visit) };
}

export function chorePages(pages: Pages): void {
  pages.show('/chores', async (visit) => {
    const { chores, tally } = await visit.read(listChores);
    return <ChoresPage chores={chores} today={roomToday(visit.ctx)} tally={tally} tallyDays={TALLY_DAYS} />;
  });

  pages.show('/chores/new', (visit) => {
    authorize(visit.ctx, saveChore);
    const people = peopleOf(visit);
    return <ChoreFormPage values={choreDraft(people)} people={people} />;
  });
  pages.change('/chores/new', saveChore, { input: newChore, next: () => '/chores' });

  pages.show('/chores/:id', (visit) => {
    const { ctx } = visit;
    const people = peopleOf(visit);
    const chore = choreRecord(choreOf(visit), people, roomToday(ctx));
    const history = visit.history('chores', chore.id);
    return <ChorePage chore={chore} people={people} me={ctx.member.id} history={history} />;
  });
  pages.change('/chores/:id/complete', completeChore, {
    input: (visit, { by, skip, due }) => ({ ...reference(visit), by, skip, due }),
  });
  pages.change('/chores/:id/turn', saveChore, { input: (visit, { turn }) => ({ ...reference(visit), turn }) });

  pages.show('/chores/:id/edit', (visit) => {
    const people = peopleOf(visit);
    return <ChoreFormPage id={visit.id()} values={choreDraft(people, choreOf(visit))} people={people} />;
  });
  pages.change('/chores/:id/edit', saveChore, { input: changesTo, next: (visit) => chorePath(visit.id()) });

  pages.show('/chores/:id/delete', (visit) => {
    const { id, title } = choreOf(visit);
    return (
      <ConfirmPage
        undoable
        title={`Delete ${quote(title)}?`}
        action={`${chorePath(id)}/delete`}
        button="Delete chore"
        cancel={chorePath(id)}
        effect="The times that it was done stay in the tally."
      />
    );
  });
  pages.change('/chores/:id/delete', deleteChore, { input: reference, next: () => '/chores' });
}
