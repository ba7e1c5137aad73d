import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { backUp } from '../store/backup.ts';
import { withEngine } from './shared.ts';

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
