import type { Command } from 'commander';
import { call } from '../engine/call.ts';
import { type Context, createContext } from '../engine/context.ts';
import { Refusal } from '../engine/refusal.ts';
import { type Done, type DryRunReply, failed } from '../engine/reply.ts';
import { findPerson, withEngine } from './shared.ts';
import { printable } from './terminal.ts';

function describe(reply: Done | DryRunReply): string {
  const lines = [reply.summary, ...(reply.warnings ?? []).map((warning) => warning.message)];
  if (reply.status === 'dry_run') {
    const { changes, more } = reply.preview;
    lines.push(...changes.map(({ thing, title }) => `  ${title}${thing === 'entry' ? '' : ` (${thing})`}`));
    if (more) lines.push(`  and ${more} more`);
  } else if (reply.undoable)
    lines.push(`To take it back: ourlist undo ${reply.activityId}, with the same room and member.`);
  return lines.join('\n');
}

export interface MemberOptions {
  room: string;
  member: string;
  json?: boolean;
  dryRun?: boolean;
}

/** Adds the options of a command that calls an action as a member. */
export function forMember(command: Command): Command {
  return command
    .requiredOption('--room <code>', 'the room code')
    .requiredOption('--member <name>', 'who does it')
    .option('--dry-run', 'only show what would happen')
    .option('--json', 'print JSON');
}

export interface ActionCall {
  action: string;
  input: object;
}

/** Calls an action as that person, and prints the reply. */
export async function callAs(
  { room, member, json }: MemberOptions,
  requestOf: (ctx: Context) => ActionCall | Promise<ActionCall>,
): Promise<void> {
  try {
    await withEngine(async (engine) => {
      const ctx = createContext(engine, findPerson(engine, { room, member }), engine.config.url ?? '');
      const answer = await call(engine, ctx, { ...(await requestOf(ctx)), origin: ctx.origin });
      if (answer.refusal) throw answer.refusal;
      console.log(printable(json ? answer.json : describe(answer.reply as Done | DryRunReply)));
    });
  } catch (error) {
    const refusal = error instanceof Refusal ? error : new Refusal('invalid_input', (error as Error).message);
    if (json) console.log(printable(JSON.stringify(failed(refusal))));
    throw error;
  }
}
