import { resolveLabels } from '../../../src/domain/labels.ts';
import { type Context, today } from '../../../src/engine/context.ts';
import { ownHabits } from '../../../src/features/habits/habit.ts';
import { settleGoal } from '../../../src/features/habits/settings.ts';
import { addEntry } from '../../../src/features/list/add-entry.ts';
import { allCategories, insertCategory } from '../../../src/features/list/categories.ts';
import { occurrences } from '../../../src/features/list/occurrences.ts';
import type { SubEventRow } from '../../../src/features/list/rows.ts';
import { myChats, othersIn } from '../../../src/features/plans/chats/chats.ts';
import { stored } from '../../../src/features/plans/commitments/when.ts';
import { insertEvent, timingOf } from '../../../src/features/plans/events/write.ts';
import { editSteps } from '../../../src/features/tasks/steps.ts';
import { insertTask } from '../../../src/features/tasks/task.ts';
import { addDays, dayNumber } from '../../../src/lib/time/days.ts';
import { DAY, MINUTE } from '../../../src/lib/time/durations.ts';
import { clockTime } from '../../../src/lib/time/zones.ts';
import { times } from '../times.ts';
import { fillHome } from './home.ts';
import { long } from './long-text.ts';

/** How many there are of what has no limit, or only a far one. All else is at its limit. */
export interface Sizes {
  /** Entries, tasks, events and messages, each with the longest texts. */
  things: number;
  /** Entries with 100 daily sub events of three years. The newest 16 have every day ticked. Twice as many daily series. */
  festivals: number;
  /** Days of check-ins for each of 100 habits. */
  habitDays: number;
  /** How near their limits checklists, chores and notes are, up to 1. */
  home: number;
}

/** The most words that fit in a search. Each long text ends with them. */
export const DEAREST_QUERY = times(67, (index) => `${'qxz'[index % 3]}${(index / 3) | 0}`)
  .join(' ')
  .slice(0, 200);

const LONGEST_TEXT = `${long(9799)} ${DEAREST_QUERY}`;
const timeOf = (index: number): string => clockTime((index * 37) % 1440);
/** Half of all things fall on one day, and the rest on the year after it. */
const daysAhead = (index: number): number => (index % 2 ? 1 : index % 364);

function fillList(ctx: Context, { things, festivals }: Sizes): number {
  const { store } = ctx;
  const day = today(ctx);
  for (let index = allCategories(ctx).length; index < 200; index++) insertCategory(ctx, { name: long(60, index) });
  const categoryIds = allCategories(ctx).map(({ id }) => id);
  const subEvents = times(100, (index) => ({
    title: long(200, index),
    date: addDays(day, -180),
    endDate: addDays(day, 914),
    startTime: timeOf(index),
    endTime: timeOf(index + 9),
  }));
  let id = 0;
  for (let left = things; left > 0; left--) {
    id = addEntry(ctx, {
      title: long(200, (left * 7919) % things),
      details: LONGEST_TEXT,
      placeName: long(200),
      placeLat: left % 90,
      placeLon: left % 180,
      budget: left % 100,
      plannedDate: addDays(day, daysAhead(left)),
      plannedTime: timeOf(left),
      subEvents: left <= festivals ? subEvents : [],
    });
    store.run('INSERT INTO entryCategories SELECT ?, value FROM json_each(?)', id, JSON.stringify(categoryIds));
    store.run(
      'INSERT INTO ratings SELECT ?, id, roomId, ?, NULL FROM members WHERE roomId = ?',
      id,
      1 + (left % 5),
      ctx.room.id,
    );
    if (left > 16) continue;
    for (const sub of store.all<SubEventRow>('SELECT * FROM subEvents WHERE entryId = ?', id)) {
      store.run(
        'INSERT INTO subEventTicks SELECT ?, value, ? FROM json_each(?)',
        sub.id,
        id,
        JSON.stringify(occurrences(sub)),
      );
    }
  }
  return id;
}

function fillHabits(ctx: Context, { habitDays }: Sizes): number {
  const { store, member } = ctx;
  const now = dayNumber(today(ctx));
  const days = JSON.stringify(times(habitDays, (ago) => now - ago));
  // Archived and restored every other day, for as long as five years allow.
  const pauses = JSON.stringify(
    times(Math.min(900, habitDays >> 1), (index) => [now - 2 * index - 1, now - 2 * index - 1]),
  );
  let id = 0;
  for (let index = ownHabits(ctx).length; index < 100; index++) {
    const name = long(60, `h${index}`);
    const aliases = JSON.stringify(times(10, (alias) => long(60, `a${index}x${alias}`)));
    const goal = settleGoal(index % 10 ? { timesPerDay: 2 } : { intervalDays: 3 });
    id = store.insert('habits', {
      memberId: member.id,
      name,
      foldedName: name,
      aliases,
      pauses,
      createdDay: now,
      ...goal,
    });
    store.run(
      `INSERT INTO checkins (memberId, habitId, day, amount, met, needsDetail, note)
       SELECT ?, ?, value, 2, 1, 1, iif(key < 366, ?, NULL) FROM json_each(?)`,
      member.id,
      id,
      long(500),
      days,
    );
  }
  return id;
}

/** Half are done. One in twenty has the most steps, and those come first in every view. */
function fillTasks(ctx: Context, { things }: Sizes): number {
  const day = today(ctx);
  const labels = (kind: 'list' | 'project'): number[] =>
    resolveLabels(
      ctx,
      kind,
      times(190, (index) => long(60, `${kind}${index}`)),
    ).map(({ id }) => id);
  const [lists, projects] = [labels('list'), labels('project')];
  const steps = editSteps([], { steps: times(100, (index) => long(200, index)) });
  let id = 0;
  for (let left = things; left > 0; left--) {
    const first = left <= things / 20;
    const state =
      left % 4 < 2
        ? { due: addDays(day, first ? 0 : daysAhead(left)), time: first ? '00:00' : timeOf(left) }
        : {
            status: 'done' as const,
            doneOn: addDays(day, first ? 0 : -1 - (left % 300)),
            doneAt: ctx.now,
            minutesSpent: 5,
            minutesSource: 'user' as const,
          };
    const columns = {
      title: long(200, left),
      notes: LONGEST_TEXT,
      listId: lists[left % 2 ? 0 : left % 190],
      ...state,
    };
    const tags = times(20, (index) => projects[index && 1 + ((left + index) % 189)] as number);
    ({ id } = insertTask(ctx, first ? { ...columns, steps } : columns, tags));
  }
  return id;
}

/** Events that nobody has answered, each with its card and a message in one chat. */
function fillPlans(ctx: Context, { things }: Sizes): void {
  const { store, member, room, now } = ctx;
  const chatId = Number(myChats(ctx).find(({ handle }) => handle !== null)?.id);
  const addedBy = Number(othersIn(ctx, chatId)[0]?.id);
  for (let index = 0; index < things; index++) {
    const starts = stored(new Date(now + daysAhead(index) * DAY + (index % 60) * MINUTE).toISOString());
    const texts = { title: long(200, index), place: long(200), notes: LONGEST_TEXT };
    const commitmentId = store.insert('commitments', { roomId: room.id, kind: 'event', starts, addedBy, ...texts });
    store.insert('participants', { commitmentId, memberId: addedBy, answer: 'confirmed' });
    store.insert('participants', { commitmentId, memberId: member.id, answer: 'pending' });
    store.insert('messages', { chatId, addedBy, at: now, commitmentId });
    store.insert('messages', { chatId, addedBy, at: now, text: LONGEST_TEXT });
  }
}

/** Daily series in another zone, some with many changed occurrences. Every other one is somebody else's alone. */
function fillSeries(ctx: Context, { festivals }: Sizes): void {
  const { store, member, room } = ctx;
  const day = today(ctx);
  const otherId = Number(store.value('SELECT id FROM members WHERE roomId = ? AND id != ?', room.id, member.id));
  store.update('members', otherId, { shareBusy: 1 });
  for (let index = 0; index < 2 * festivals + 2; index++) {
    const at = (ahead: number, time: string): string => stored(`${addDays(day, ahead)}T${time}Z`);
    const span = { starts: at(-400, timeOf(index)), ends: at(-399, timeOf(index)) };
    const timing = timingOf(span, 'Australia/Lord_Howe', { start: addDays(day, -400), rule: 'FREQ=DAILY' });
    const texts = { title: long(200, index), place: long(200), notes: LONGEST_TEXT };
    const exceptions = times(index < 16 ? festivals + 3 : 3, (ahead) => ({
      day: addDays(day, ahead),
      ...texts,
      starts: at(ahead + 1, '12:00'),
    }));
    const maker = { ...ctx, member: { ...member, id: otherId } };
    insertEvent(maker, { ...timing, ...texts, household: index % 2 }, exceptions);
  }
}

/** Within a write: fills the member's demo room. Returns the dearest record of each kind. */
export function fillDearest(ctx: Context, sizes: Sizes): Record<string, number> {
  fillPlans(ctx, sizes);
  fillSeries(ctx, sizes);
  return {
    entry: fillList(ctx, sizes),
    firstCategory: Math.min(...allCategories(ctx).map(({ id }) => id)),
    habit: fillHabits(ctx, sizes),
    task: fillTasks(ctx, sizes),
    ...fillHome(ctx, sizes.home),
  };
}
