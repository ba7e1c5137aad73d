import type { Command } from 'commander';
import { readConfig } from '../config.ts';
import type { Engine } from '../engine/call.ts';
import { openEngine } from '../server.ts';
import { restore } from '../store/restore.ts';
import { type CarriedOver, carryOver } from './carry-over.ts';
import { printable } from './terminal.ts';

/** Cancels what was waiting when the backup was made, which may long since have been dealt with. */
function cancelWaiting(engine: Engine): void {
  const { store, registry } = engine;
  store.run("UPDATE approvals SET status = 'cancelled', input = NULL WHERE status = 'pending'");
  store.run('UPDATE notifications SET queued = 0 WHERE queued');
  for (const feature of registry.features) feature.afterRestore?.(engine);
}

/** What the operator has to look into. */
function warnings({ store, clock }: Engine, { unreadable, returned, confirmed }: CarriedOver): string[] {
  const members = store.values<string>(
    `SELECT format('  %s (%s), %s', r.name, r.code, m.name) FROM members m JOIN rooms r ON r.id = m.roomId
     WHERE m.id IN (SELECT value FROM json_each(?)) ORDER BY r.id, m.id`,
    JSON.stringify(returned),
  );
  const connections = store.values<string>(
    `SELECT format('  %s, %s: %s "%s"', r.name, m.name, replace(c.kind, '_', ' '), c.name)
     FROM connections c JOIN members m ON m.id = c.memberId JOIN rooms r ON r.id = m.roomId
     WHERE c.revokedAt IS NULL AND ifnull(c.expiresAt > ?, TRUE) AND c.id NOT IN (SELECT value FROM json_each(?))
     ORDER BY r.id, m.id`,
    clock(),
    JSON.stringify(confirmed),
  );
  const section = (heading: string, lines: string[]): string[] => (lines.length > 0 ? [heading, ...lines] : []);
  return [
    ...section(
      'These tables of the replaced data could not be read, so what they record is as it was in the backup:',
      unreadable.map((table) => `  ${table}`),
    ),
    ...section('These members had left. They are back, but cannot sign in before "ourlist pin reset":', members),
    ...section('These connections work, and nothing shows whether they were revoked since:', connections),
  ];
}

export function addRestore(program: Command): void {
  program
    .command('restore <file>')
    .description('replace all data with a backup, keeping what was there; stop the server first')
    .action(async (file: string) => {
      const config = readConfig(process.env);
      let lines: string[] = [];
      const kept = await restore(file, config.dataFolder, async (dataFolder, replaced) => {
        const engine = openEngine({ ...config, dataFolder });
        const { store } = engine;
        lines = await store.write(() => {
          cancelWaiting(engine);
          const carried = store.capture.ignoring(() => carryOver(engine, replaced));
          return warnings(engine, carried);
        });
        await store.close();
      });
      console.log(`Restored ${file}. Waiting requests and queued notifications were cancelled.`);
      if (kept) {
        console.log(`The data that was there is in ${kept}. Delete it when you are sure.`);
        console.log(
          'Its revocations and PIN changes still hold. A room that it lacks has the credentials of the backup.',
        );
      } else
        console.log('PINs, sign-ins, ways to sign in, invitations and feed addresses are as they were in the backup.');
      for (const line of lines) console.log(printable(line));
    });
}
