import type { Command } from 'commander';
import { callAs, forMember, type MemberOptions } from './member-call.ts';

export function addUndo(program: Command): void {
  forMember(program.command('undo <activity>').description('take back an import')).action(
    (activityId: string, options: MemberOptions) =>
      callAs(options, () => ({ action: 'undo_action', input: { activityId, dryRun: options.dryRun } })),
  );
}
