import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import type { Command } from 'commander';
import { MAX_BYTES } from '../domain/sheets/input.ts';
import type { Context } from '../engine/context.ts';
import { invalidField, Refusal } from '../engine/refusal.ts';
import { chooseImporter } from '../features/data/import/choose.ts';
import { readUpload } from '../features/data/import/read-upload.ts';
import { listed, quote } from '../lib/text/wording.ts';
import { type ActionCall, callAs, forMember, type MemberOptions } from './member-call.ts';

function readBytes(file: string): Buffer {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory()) throw new Error(`There is no file ${file}.`);
  if (stats.isFile() && stats.size === 0) throw new Error(`${file} is empty.`);
  if (stats.size > MAX_BYTES)
    throw new Refusal('too_large', 'A file can be 10 MB at most. Split it, and import the parts.');
  return readFileSync(file);
}

interface ImportOptions extends MemberOptions {
  kind?: string;
  sheet?: string;
}

async function importRequest(ctx: Context, path: string, options: ImportOptions): Promise<ActionCall> {
  const { room, member, json, kind, sheet, ...answers } = options;
  const { files } = await readUpload(basename(path), readBytes(path));
  const file = files.length === 1 ? files[0] : files.find(({ name }) => name === sheet);
  if (!file) {
    const names = listed(
      files.map(({ name }) => quote(name)),
      'or',
    );
    throw invalidField('sheet', `This workbook has several sheets. Give --sheet with ${names}.`);
  }
  const importer = chooseImporter(ctx, file, kind);
  return { action: importer.action.name, input: { ...importer.input(file), ...answers } };
}

export function addImport(program: Command): void {
  forMember(program.command('import <file>').description("bring in another app's export, a calendar or a sheet"))
    .option('--kind <kind>', "what a sheet's rows are, such as idea or movie")
    .option('--sheet <name>', 'which sheet of a workbook')
    .option('--columns <headings>', 'what each column is, such as Title,skip,Notes', (text) => text.split(','))
    .option('--headerless', 'the first row is to be imported too')
    .option('--watched <yes|no>', 'for rows that do not say')
    .option('--date-order <order>', 'day_first or month_first')
    .option('--household', "put a calendar's events on the household's calendar")
    .option('--skip-unreadable', 'go on without the cells or events that cannot be read')
    .action((path: string, options: ImportOptions) => callAs(options, (ctx) => importRequest(ctx, path, options)));
}
