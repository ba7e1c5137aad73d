#!/usr/bin/env node
import { Command } from 'commander';
import { addBackup } from './commands/backup.ts';
import { addDemo } from './commands/demo.ts';
import { addDoctor } from './commands/doctor/index.ts';
import { addFeedback } from './commands/feedback.ts';
import { addImport } from './commands/import.ts';
import { addKey } from './commands/key.ts';
import { addPin } from './commands/pin.ts';
import { addRestore } from './commands/restore.ts';
import { addRoom } from './commands/room.ts';
import { addServe } from './commands/serve.ts';
import { printable } from './commands/terminal.ts';
import { addUndo } from './commands/undo.ts';
import { Refusal } from './engine/refusal.ts';

const program = new Command('ourlist')
  .description('A shared room for a household, and for its AIs.')
  .showHelpAfterError();
for (const add of [
  addServe,
  addDemo,
  addRoom,
  addKey,
  addPin,
  addImport,
  addUndo,
  addBackup,
  addRestore,
  addDoctor,
  addFeedback,
])
  add(program);

// Not awaited: in the bundle, what a command loads on first use may import this module, and would wait for it for ever.
program.parseAsync().catch((error: Error) => {
  const hint = error instanceof Refusal && error.code === 'invalid_input' ? ` ${error.hint}` : '';
  console.error(printable(error.message + hint));
  process.exit(1);
});
