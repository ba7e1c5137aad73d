import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { readConfig } from '../config.ts';
import type { Engine } from '../engine/call.ts';
import { openEngine } from '../server.ts';
import { backUp } from '../store/backup.ts';
import { restore } from '../store/restore.ts';
import { withEngine } from './shared.ts';
import { printable } from './terminal.ts';

export function addBackup(program: Command): void {
  program
    .command('backup <file>')
    .description('write all data to one new file, also while the server runs')
    .action((file: string) =>
      withEngine(async ({ store, config }) => {
        if (existsSync(file)) throw new Error(`${file} exists already. Choose a new name.`);
        await backUp(store.db, config.dataFolder, file);
        console.log(`Wrote ${file}. It holds every room's data, so keep it private.`);
      }),
    );
}

/** Cancels what was waiting when the backup was made, which may long since have been dealt with. Returns the live connections. */
function settle(engine: Engine): string[] {
  const { store, registry, clock } = engine;
  store.run("UPDATE approvals SET status = 'cancelled', input = NULL WHERE status = 'pending'");
  store.run('UPDATE notifications SET queued = 0 WHERE queued');
  for (const feature of registry.features) feature.afterRestore?.(engine);
  return store.values<string>(
    `SELECT format('  %s, %s: %s "%s"', r.name, m.name, replace(c.kind, '_', ' '), c.name)
     FROM connections c JOIN members m ON m.id = c.memberId JOIN rooms r ON r.id = m.roomId
     WHERE c.revokedAt IS NULL AND ifnull(c.expiresAt > ?, TRUE) ORDER BY r.id, m.id`,
    clock(),
  );
}

export function addRestore(program: Command): void {
  program
    .command('restore <file>')
    .description('replace all data with a backup, keeping what was there; stop the server first')
    .action(async (file: string) => {
      const config = readConfig(process.env);
      let live: string[] = [];
      const kept = await restore(file, config.dataFolder, async (dataFolder) => {
        const engine = openEngine({ ...config, dataFolder });
        live = await engine.store.write(() => settle(engine));
        await engine.store.close();
      });
      console.log(`Restored ${file}. Waiting requests and queued notifications were cancelled.`);
      if (kept) console.log(`The data that was there is in ${kept}. Delete it when you are sure.`);
      console.log('PINs, sign-ins, ways to sign in, invitations and feed addresses are as they were in the backup.');
      if (live.length > 0)
        console.log(printable(`These connections work, even if they were revoked since:\n${live.join('\n')}`));
    });
}
