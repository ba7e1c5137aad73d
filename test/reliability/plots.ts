import assert from 'node:assert/strict';
import { openApproval } from './scene.ts';
import type { Story } from './story.ts';

export interface Step {
  /** What the database holds afterwards, as `MARKS` gives it. */
  leaves: string;
  /** Set if it only files a request, and so logs no change. */
  waits?: true;
  run(story: Story): Promise<unknown>;
}

/** Each story's things, which are named "Story 7/a", by their letter and their state. */
export const MARKS = `
  WITH things (title, state) AS (
    SELECT title, (SELECT count(*) FROM subEvents WHERE entryId = e.id) || iif(details IS NULL, '', '*') FROM entries e
    UNION ALL SELECT reason, ':' || status FROM approvals
    UNION ALL SELECT title, '' FROM tasks
    UNION ALL SELECT title, ':' || replace(text, char(10), '+') FROM notes
    UNION ALL SELECT title, concat_ws(':', '', substr(due, -2), (SELECT name FROM members WHERE id = turnId),
      (SELECT count(*) FROM choreCompletions WHERE choreId = c.id)) FROM chores c
    UNION ALL SELECT name, concat_ws(':', '',
      (SELECT group_concat(text || iif(done, '*', ''), ',' ORDER BY text) FROM checklistItems WHERE checklistId = c.id),
      (SELECT position FROM checklistQueues WHERE queue LIKE printf('%%-%012d', c.id))) FROM checklists c
    UNION ALL SELECT title, concat_ws(':', substr(starts, 9, 2) || ifnull('-' || substr(until, -2), ''),
      (SELECT group_concat(iif(skipped, 'skips', 'moves') || substr(day, -2), ',' ORDER BY day)
       FROM eventExceptions WHERE commitmentId = c.id)) FROM commitments c
  )
  SELECT substr(title, 1, length(title) - 2), group_concat(substr(title, -1) || state, ' ' ORDER BY title, state)
  FROM things WHERE title LIKE 'Story %' GROUP BY 1`;

function change(leaves: string, action: string, input: (story: Story) => object): Step {
  return { leaves, run: (story) => story.change(action, input(story)) };
}

function undo(leaves: string): Step {
  return change(leaves, 'undo_action', ({ activityIds, step }) => ({ activityId: activityIds[step - 1] }));
}

/** A change that waits, and its approval on the real page. */
function approved([waiting, done]: [string, string], action: string, input: (story: Story) => object): Step[] {
  async function ask(story: Story): Promise<void> {
    const given = { ...input(story), reason: `${story.name}/r`, idempotencyKey: story.key };
    story.ids.approval = await story.home.asking.ask(action, given);
  }
  async function approve(story: Story): Promise<void> {
    const { approval = 0 } = story.ids;
    await story.submit(`/approvals/${approval}/approve`, await openApproval(story.browser(), approval));
  }
  return [
    { leaves: `${waiting} r:pending`.trim(), waits: true, run: ask },
    { leaves: `${done} r:approved`, run: approve },
  ];
}

/** A change from a browser's offline queue. The queue is named after the checklist, so that `MARKS` finds it. */
function queued(leaves: string, fields: { position: number; items: string; done?: true }): Step {
  return {
    leaves,
    async run(story) {
      const { list } = story.ids;
      const queue = `00000000-0000-4000-8000-${String(list).padStart(12, '0')}`;
      assert.equal(await story.submit(`/checklists/offline/${story.memberTag}`, { queue, list, ...fields }), '{}');
    },
  };
}

const subEvent = { title: 'Part', date: '2040-01-01' };

const ENTRIES: Step[] = [
  change('a2', 'create_entry', ({ name }) => ({ title: `${name}/a`, subEvents: [subEvent, subEvent] })),
  {
    leaves: 'a2 b1 c0',
    async run(story) {
      const creates = ['b', 'c'].map((one) => ({ action: 'create_entry', input: { title: `${story.name}/${one}` } }));
      const calls = [...creates, { action: 'add_sub_event', input: { entryId: '$1', ...subEvent } }];
      const [b, c] = (await story.change('batch', { calls })).results;
      Object.assign(story.ids, { b: b?.entry.id, c: c?.entry.id });
    },
  },
  change('a2* b1 c0', 'update_entry', ({ ids }) => ({ id: ids.entry, details: 'Changed. '.repeat(500) })),
  change('a2* c0', 'delete_entry', ({ ids }) => ({ id: ids.b })),
  undo('a2* b1 c0'),
  ...approved(['a2* b1 c0', 'b1'], 'bulk_delete_entries', ({ ids }) => ({ entryIds: [ids.entry, ids.c] })),
];

export const CHECKLIST: Step[] = [
  change('l:eggs,milk', 'add_items', ({ name }) => ({ list: `${name}/l`, items: ['eggs', 'milk'] })),
  queued('l:eggs,milk,tea:1', { position: 1, items: 'tea' }),
  queued('l:eggs,milk*,tea:2', { position: 2, items: 'milk', done: true }),
  change('l:eggs*,milk*,tea:2', 'tick_items', ({ name }) => ({ list: `${name}/l`, items: ['eggs'] })),
  change('l:tea:2', 'remove_items', ({ name }) => ({ list: `${name}/l`, ticked: true })),
  change('l:jam,rice,tea:2', 'import_checklist', ({ name }) => ({
    csv: `Checklist,Item\n${name}/l,jam\n${name}/l,rice`,
  })),
  change('', 'delete_checklist', ({ name }) => ({ list: `${name}/l` })),
];

const daily = { repeat: { every: 'day' } };

const CHORE: Step[] = [
  change('c:01:Sam:0', 'save_chore', ({ name }) => ({
    title: `${name}/c`,
    due: '2040-01-01',
    turns: ['Sam', 'Alex'],
    ...daily,
  })),
  change('c:02:Alex:1', 'complete_chore', ({ name }) => ({ chore: `${name}/c` })),
  undo('c:01:Sam:0'),
  change('c:02:Sam:0', 'complete_chore', ({ name }) => ({ chore: `${name}/c`, skip: true })),
  change('', 'delete_chore', ({ name }) => ({ chore: `${name}/c` })),
];

const NOTE: Step[] = [
  change('n:one', 'save_note', ({ name }) => ({ title: `${name}/n`, text: 'one', private: true })),
  change('n:one+two', 'save_note', ({ name }) => ({ note: `${name}/n`, append: 'two' })),
  change('m:one+three', 'save_note', ({ name }) => ({
    note: `${name}/n`,
    title: `${name}/m`,
    replace: 'two',
    with: 'three',
  })),
  undo('n:one+two'),
  change('', 'delete_note', ({ name }) => ({ note: `${name}/n` })),
];

function occurrence(leaves: string, day: string, input: object): Step {
  return change(leaves, 'update_event', ({ ids }) => ({ id: ids.event, occurrence: `2040-01-${day}`, ...input }));
}

const SERIES: Step[] = [
  change('e01', 'create_event', ({ name }) => ({
    title: `${name}/e`,
    start: '2040-01-01T10:00',
    household: true,
    ...daily,
  })),
  occurrence('e01:moves02', '02', { start: '2040-01-02T12:00' }),
  occurrence('e01:moves02,skips06', '06', { cancelled: true }),
  occurrence('e01-03:moves02 e04:skips06', '04', { following: true, place: 'The hall' }),
  undo('e01:moves02,skips06'),
];

function calendar(name: string): string {
  const event = (letter: string, ...lines: string[]): string[] => [
    'BEGIN:VEVENT',
    `UID:${name}/${letter}`,
    `SUMMARY:${name}/${letter}`,
    ...lines,
    'END:VEVENT',
  ];
  const series = event('e', 'DTSTART:20400101T100000Z', 'RRULE:FREQ=DAILY', 'EXDATE:20400103T100000Z');
  return ['BEGIN:VCALENDAR', ...series, ...event('f', 'DTSTART:20400105T100000Z'), 'END:VCALENDAR'].join('\n');
}

const IMPORTS: Step[] = [
  change('a0 b0', 'import_entries', ({ name }) => ({ csv: `Title\n${name}/a\n${name}/b` })),
  change('a0 b0 e01:skips03 f05', 'import_calendar', ({ name }) => ({ ics: calendar(name) })),
  undo('a0 b0'),
  ...approved(['a0 b0', 'a0 b0 p q'], 'import_tasks', ({ name }) => ({ csv: `Title\n${name}/p\n${name}/q` })),
];

/** Fixed runs of changes. Each step leaves something other than the one before it. */
export const PLOTS = [ENTRIES, CHECKLIST, CHORE, NOTE, SERIES, IMPORTS];
