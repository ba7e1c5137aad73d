import type { Command } from 'commander';
import { z } from 'zod';
import { createKey, keyFields } from '../auth/keys.ts';
import { PRESETS } from '../engine/feature.ts';
import { findPerson, readOptions, withEngine } from './shared.ts';

const keyOptions = z.strictObject({ ...keyFields, preset: z.enum(PRESETS) });

export function addKey(program: Command): void {
  program
    .command('key')
    .description('manage agent keys')
    .command('create')
    .description("create a key for a member's agent")
    .requiredOption('--room <code>', 'the room code')
    .requiredOption('--member <name>', 'whom the agent acts for')
    .option('--name <name>', 'shown as "via AI"', 'Agent')
    .option('--preset <preset>', PRESETS.join(', '), 'read-only')
    .option('--auto-approve <kinds>', 'any of delete,bulk,security,outside')
    .option('--autonomy <level>', 'auto, suggest or confirm')
    .option('--rate <calls>', 'calls a minute')
    .option('--json', 'print JSON')
    .action(({ room, member, json, ...options }: { room: string; member: string; json?: boolean }) =>
      withEngine(async (engine) => {
        const { preset, ...settings } = readOptions(keyOptions, options);
        const memberId = findPerson(engine, { room, member }).member.id;
        const scopes = engine.registry.presetScopes(preset);
        const { key } = await engine.store.write(() => createKey(engine, memberId, { ...settings, scopes }));
        console.log(json ? JSON.stringify({ key }) : key);
      }),
    );
}
