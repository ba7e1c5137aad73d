import { z } from 'zod';
import { addLabel, type LabelKind, type LabelRow } from '../../../domain/labels.ts';
import { nameTaken } from '../../../domain/names.ts';
import { refuseOtherExports, sheetInput } from '../../../domain/sheets/input.ts';
import { warningAbout } from '../../../domain/sheets/problems.ts';
import { defineAction, restoreRecords } from '../../../engine/action.ts';
import type { Context } from '../../../engine/context.ts';
import { memoize } from '../../../lib/memoize.ts';
import { duplicateKeyOf, isSameTitle } from '../../../lib/text/duplicates.ts';
import { counted } from '../../../lib/text/wording.ts';
import { resolveFields } from '../fields.ts';
import type { ImportedTask } from '../import/imported.ts';
import { insertTask } from '../task.ts';

// One that was finished counts only in its own list, where an earlier import of this file would have put it.
const ALIKE = `SELECT title FROM tasks INDEXED BY tasks_by_duplicate_key WHERE memberId = ? AND duplicateKey = ?
  AND (listId = ? OR (listId IS NULL AND status = 'open')) LIMIT 50`;

type LabelIds = Record<LabelKind, (name: string) => number | undefined>;

/** By name alone: in a file, "2027" is no id. */
function labelIds({ store, member }: Context): LabelIds {
  const ofKind = (kind: LabelKind): LabelIds[LabelKind] =>
    memoize((name) => nameTaken<LabelRow>(store, 'labels', { memberId: member.id, kind }, name)?.id);
  return { list: ofKind('list'), project: ofKind('project') };
}

/** Rows that are alike share one lookup, which passes over all such tasks in other lists. */
function knownAmong(ctx: Context, tasks: ImportedTask[], labels: LabelIds): ImportedTask[] {
  const alikeIn = memoize((listId: number | null) =>
    memoize((key) => ctx.store.values<string>(ALIKE, ctx.member.id, key, listId)),
  );
  return tasks.filter(({ title, list }) =>
    alikeIn((list && labels.list(list)) || null)(duplicateKeyOf(title)).some((other) => isSameTitle(title, other)),
  );
}

function add(ctx: Context, { list, projects, ...task }: ImportedTask, labels: LabelIds): void {
  const idOf = (kind: LabelKind, name: string): number => labels[kind](name) ?? addLabel(ctx, kind, name).id;
  const { columns } = resolveFields(ctx, task);
  const projectIds = new Set(projects.map((name) => idOf('project', name)));
  insertTask(ctx, { ...columns, title: task.title, listId: list ? idOf('list', list) : null }, [...projectIds]);
}

export const importTasks = defineAction({
  name: 'import_tasks',
  title: 'Import tasks',
  description: "Adds tasks from Todoist's CSV, or any CSV with a Title column. Skips those that exist.",
  keywords: 'todoist spreadsheet csv upload',
  input: sheetInput,
  result: z.strictObject({ added: z.int(), skipped: z.int() }),
  example: { csv: 'Task,List\nOil the bike chain,Home' },
  scope: 'tasks:write',
  role: 'guest',
  approval: ['bulk'],
  undo: restoreRecords,
  hints: { destructive: false },
  async prepare(ctx, input) {
    refuseOtherExports(ctx, 'import_tasks', input);
    const { readTasks } = await import('../import/read.ts');
    return readTasks(ctx, input);
  },
  run(ctx, reading) {
    const labels = labelIds(ctx);
    const known = new Set(knownAmong(ctx, reading.tasks, labels));
    const tasks = reading.tasks.filter((task) => !known.has(task));
    for (const task of tasks) add(ctx, task, labels);
    const what = tasks.length > 0 ? counted(tasks.length, 'task') : 'nothing';
    const knownTitles = [...known].map(({ title }) => title);
    const warnings = [
      ...reading.warnings,
      ...warningAbout('duplicates_left_out', 'You have these already', knownTitles),
    ];
    return {
      summary: `Imported ${what}.`,
      preview: `Would import ${what}.`,
      result: { added: tasks.length, skipped: known.size },
      warnings: warnings.length > 0 ? warnings : undefined,
    };
  },
});
