import { existsSync } from 'node:fs';
import type { z } from 'zod';
import { readCode } from '../auth/secrets.ts';
import { readConfig } from '../config.ts';
import { type Actor, loadPerson } from '../engine/access/actor.ts';
import type { Engine } from '../engine/call.ts';
import { readInput } from '../engine/input/read.ts';
import { fold } from '../lib/text/folding.ts';
import { openEngine } from '../server.ts';
import { databaseFile } from '../store/open.ts';

/** Opens the data folder, beside any running server, for the length of one command. */
export async function withEngine(work: (engine: Engine) => Promise<void>, { create = false } = {}): Promise<void> {
  const config = readConfig(process.env);
  if (!create && !existsSync(databaseFile(config.dataFolder))) {
    throw new Error(`There is no Ourlist data in ${config.dataFolder}. Set OURLIST_DATA to the server's data folder.`);
  }
  const engine = openEngine(config);
  try {
    await work(engine);
  } finally {
    await engine.store.close();
  }
}

export function findPerson({ store }: Engine, { room, member }: { room: string; member: string }): Actor {
  const roomId = store.value<number>('SELECT id FROM rooms WHERE code = ?', readCode(room));
  if (!roomId) throw new Error(`There is no room ${room}.`);
  const members = store.all<{ id: number; name: string }>(
    'SELECT id, name FROM members WHERE roomId = ? AND NOT removed',
    roomId,
  );
  const found = members.find(({ name }) => fold(name) === fold(member));
  if (!found)
    throw new Error(`That room has no member ${member}. It has ${members.map(({ name }) => name).join(', ')}.`);
  return loadPerson(store, found.id) as Actor;
}

export function readOptions<Schema extends z.ZodObject>(schema: Schema, options: object): z.output<Schema> {
  return readInput({ now: Date.now(), zone: 'UTC' }, schema, options);
}

export const machineZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;
