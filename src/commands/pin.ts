import type { Command } from 'commander';
import { z } from 'zod';
import { liftLockout } from '../auth/lockout.ts';
import { hashRoomPin, setPin } from '../auth/pins.ts';
import { newToken } from '../auth/secrets.ts';
import { endSignIns, revokePasskeysAndRecoveryCode } from '../auth/sign-ins.ts';
import { pin } from '../engine/input/fields.ts';
import { findPerson, readOptions, withEngine } from './shared.ts';
import { askForPin } from './terminal.ts';

export function addPin(program: Command): void {
  program
    .command('pin')
    .description('manage PINs')
    .command('reset')
    .description("set a member's PIN, end their sign-ins, passkeys and recovery code, and lift the room's lock-out")
    .requiredOption('--room <code>', 'the room code')
    .requiredOption('--member <name>', 'whose PIN')
    .option('--pin <pin>', 'the new PIN; asked for if left out')
    .action((options: { room: string; member: string; pin?: string }) =>
      withEngine(async (engine) => {
        const { room, member } = findPerson(engine, options);
        const given = readOptions(z.strictObject({ pin }), { pin: options.pin ?? (await askForPin()) });
        const hash = await hashRoomPin(engine, room.id, given.pin);
        await engine.store.write(() => {
          setPin(engine, { roomId: room.id, memberId: member.id, hash }, `operator:${newToken()}`);
          endSignIns(engine, member.id);
          revokePasskeysAndRecoveryCode(engine, member.id);
          liftLockout(engine, room.code);
        });
        console.log(`${member.name} has a new PIN.`);
        console.log('Their sign-ins, passkeys and recovery code have ended.');
        console.log(
          'Their keys, apps, email addresses and provider accounts still work. Changing the PIN in Settings revokes them.',
        );
      }),
    );
}
