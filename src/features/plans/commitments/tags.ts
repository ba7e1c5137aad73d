import { newLabelsNote, resolveLabels } from '../../../common/labels.ts';
import type { Context } from '../../../engine/context.ts';

export function projectsOn({ store, member }: Context, commitmentId: number): { id: number; name: string }[] {
  return store.all(
    `SELECT l.id, l.name FROM commitmentTags t CROSS JOIN labels l ON l.id = t.labelId
     WHERE t.commitmentId = ? AND +t.memberId = ? ORDER BY l.foldedName`,
    commitmentId,
    member.id,
  );
}

/** Makes these the member's projects on a commitment. Returns what the summary must add about new ones. */
export function setProjects(ctx: Context, commitmentId: number, names: string[] | undefined): string {
  if (!names) return '';
  const wanted = resolveLabels(ctx, 'project', names);
  const had = projectsOn(ctx, commitmentId);
  for (const { id: labelId } of had) {
    if (!wanted.some(({ id }) => id === labelId)) ctx.store.delete('commitmentTags', { commitmentId, labelId });
  }
  for (const { id: labelId } of wanted) {
    if (had.some(({ id }) => id === labelId)) continue;
    ctx.store.insert('commitmentTags', { memberId: ctx.member.id, commitmentId, labelId });
  }
  return newLabelsNote('project', wanted);
}
