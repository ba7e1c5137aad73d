import type { Warning } from '../../engine/action.ts';
import type { Context } from '../../engine/context.ts';
import { problem, Refusal } from '../../engine/refusal.ts';
import { clip, counted, listed, quote } from '../../lib/text/wording.ts';
import type { FilesInput } from './input.ts';

const MAX_KEPT = 200;
const MAX_IN_MESSAGE = 10;

/** The field that holds the file, and what its unreadable parts are called. */
const IN_A_SHEET = { field: 'csv', one: 'cell or row', many: 'cells or rows' };

/** What cannot be read in an import's files. Only a person may go on without it. */
export class Problems {
  /** The file that is being read. */
  fileName: string | undefined;
  readonly #messages: string[] = [];
  readonly #skips: boolean;
  readonly #namesFiles: boolean;
  readonly #words: typeof IN_A_SHEET;
  #count = 0;
  #hint: string | undefined;

  constructor({ connection }: Context, { skipUnreadable, moreFiles }: Partial<FilesInput>, words = IN_A_SHEET) {
    this.#words = words;
    this.#skips = Boolean(skipUnreadable) && !connection;
    this.#namesFiles = moreFiles !== undefined;
  }

  /** Whether reading on would tell the caller nothing more. */
  get isFull(): boolean {
    return !this.#skips && this.#count >= MAX_KEPT;
  }

  add(line: number, message: string, hint?: string): void {
    this.#hint ??= hint;
    this.addAbout(this.#namesFiles ? `${this.fileName}, line ${line}` : `Line ${line}`, message);
  }

  addAbout(where: string, message: string): void {
    if (++this.#count <= MAX_KEPT) this.#messages.push(`${where}: ${message}`);
  }

  /** Refuses, or else says how much is left out. */
  settle(): Warning[] {
    if (this.#count === 0) return [];
    if (this.#skips) {
      const message = `Left out ${counted(this.#count, this.#words.one, this.#words.many)} that could not be read.`;
      return [{ code: 'unreadable_left_out', message }];
    }
    const more = this.#count > MAX_IN_MESSAGE ? ' There are more problems further on.' : '';
    throw new Refusal(
      'invalid_input',
      this.#messages.slice(0, MAX_IN_MESSAGE).join(' ') + more,
      this.#hint ?? 'Correct this and try again. Nothing was changed.',
      { problems: this.#messages.map((message) => problem(this.#words.field, message)) },
    );
  }
}

/** The first few in quotation marks, and how many more there are. */
export function someNames(names: string[]): string {
  const shown = names.slice(0, MAX_IN_MESSAGE).map((name) => quote(clip(name, 60)));
  return listed(names.length > shown.length ? [...shown, `${names.length - shown.length} more`] : shown);
}

/** A warning that ends by naming what it is about, if there is anything. */
export function warningAbout(code: string, lead: string, names: string[]): Warning[] {
  return names.length > 0 ? [{ code, message: `${lead}: ${someNames(names)}.` }] : [];
}
