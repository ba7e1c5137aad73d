import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import express, { type Request, type Response } from 'express';
import { checkShape, MOST_FIELDS, tooManyFields } from '../engine/input/shape.ts';
import { Lanes } from '../engine/lanes.ts';
import { Refusal } from '../engine/refusal.ts';

const MB = 1024 * 1024;
const LARGE = 16 * 1024;
const LONGEST_REST_MS = 1000;
const UTF8 = new TextDecoder('utf-8', { fatal: true });

/** A form's or a query's fields. A repeated one is a list. */
export type FormValues = Record<string, string | string[]>;

const readers = {
  usual: { limit: '1 MB', read: express.raw({ type: () => true, limit: MB }) },
  // A file of 10 MB, and room for the fields around it.
  upload: { limit: '10 MB', read: express.raw({ type: () => true, limit: 10.1 * MB }) },
};

const largeRequests = new Lanes('Too many large requests at once.');

export async function readBytes(req: Request, res: Response, kind: keyof typeof readers = 'usual'): Promise<Buffer> {
  const startedAt = performance.now();
  const received = receive(req, res, kind);
  const isLarge = await received.then(
    (bytes) => bytes.length > LARGE,
    (refusal: Refusal) => refusal.code === 'too_large',
  );
  if (isLarge) await largeRequestsTurn(req, res, performance.now() - startedAt);
  return received;
}

/** A client's large requests are answered one at a time, each followed by a rest as long as it took. */
function largeRequestsTurn(req: Request, res: Response, readingMs: number): Promise<void> {
  return new Promise((begin, refuse) => {
    const answerAndRest = async (): Promise<void> => {
      const startedAt = performance.now();
      begin();
      await Promise.allSettled([finished(res)]);
      await sleep(Math.min(readingMs + performance.now() - startedAt, LONGEST_REST_MS));
    };
    largeRequests.inTurn(req.ip ?? '', answerAndRest).catch(refuse);
  });
}

function receive(req: Request, res: Response, kind: keyof typeof readers): Promise<Buffer> {
  const { limit, read } = readers[kind];
  return new Promise((resolve, reject) => {
    read(req, res, (error?: unknown) => {
      if (!error) resolve(req.body ?? Buffer.alloc(0));
      else if ((error as { status?: number }).status === 413)
        reject(new Refusal('too_large', `A request can be ${limit} at most.`, 'Send less at a time.'));
      else
        reject(
          new Refusal('invalid_input', 'The request body could not be read.', 'Check its length and encoding headers.'),
        );
    });
  });
}

function notUtf8(): Refusal {
  return new Refusal('invalid_input', 'The text is not valid UTF-8.', 'Save or send it as UTF-8.');
}

/** Drops a byte-order mark, and refuses what is not UTF-8. */
export function decode(bytes: Uint8Array): string {
  try {
    return UTF8.decode(bytes);
  } catch {
    throw notUtf8();
  }
}

/** The body as JSON whatever its content type, or undefined if it is empty. */
export async function readJson(req: Request, res: Response): Promise<unknown> {
  const text = decode(await readBytes(req, res));
  let value: unknown;
  try {
    value = text === '' ? undefined : JSON.parse(text);
  } catch {
    // The parser's own message quotes the body, which may hold a PIN.
    throw new Refusal('invalid_input', 'The body is not valid JSON.', 'Check its quotes, commas and brackets.');
  }
  checkShape(value);
  return value;
}

export function parseForm(text: string): FormValues {
  try {
    // URLSearchParams would turn bytes that are not UTF-8 into replacement characters.
    for (const [escapes] of text.matchAll(/(?:%[\da-f]{2})+/gi)) decodeURIComponent(escapes);
  } catch {
    throw notUtf8();
  }
  return collect(new URLSearchParams(text));
}

export function collect(entries: Iterable<[string, string]>): FormValues {
  const values: FormValues = Object.create(null);
  let count = 0;
  for (const [name, value] of entries) {
    if (++count > MOST_FIELDS) throw tooManyFields();
    const earlier = values[name];
    if (Array.isArray(earlier)) earlier.push(value);
    else values[name] = earlier === undefined ? value : [earlier, value];
  }
  return values;
}

export function queryOf(req: Request): FormValues {
  const start = req.url.indexOf('?');
  return parseForm(start < 0 ? '' : req.url.slice(start + 1));
}

/** The one value of a field, or '' if it has none. */
export function single(value: string | string[] | undefined): string {
  return (Array.isArray(value) ? value.at(-1) : value) ?? '';
}
