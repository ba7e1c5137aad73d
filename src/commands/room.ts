import type { Command } from 'commander';
import { createRoom, newRoom } from '../features/room/create-room.ts';
import { machineZone, readOptions, withEngine } from './shared.ts';
import { askForPin } from './terminal.ts';

export function addRoom(program: Command): void {
  program
    .command('room')
    .description('manage rooms')
    .command('create')
    .description('create a room with its first admin')
    .requiredOption('--name <name>', "the room's name")
    .requiredOption('--admin <name>', "the admin's name")
    .option('--pin <pin>', "the admin's PIN; asked for if left out")
    .option('--timezone <zone>', "an IANA time zone; this machine's by default")
    .option('--currency <code>', 'an ISO 4217 code; USD by default')
    .option('--json', 'print JSON')
    .action(async ({ json, ...options }: Record<string, string | undefined>) => {
      const given = readOptions(newRoom, {
        timezone: machineZone(),
        ...options,
        pin: options.pin ?? (await askForPin()),
      });
      const create: Parameters<typeof withEngine>[0] = async (engine) => {
        const { code } = (await createRoom(engine, given)).room;
        console.log(json ? JSON.stringify({ code }) : `Room code: ${code}`);
      };
      await withEngine(create, { create: true });
    });
}
