import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';

const CONTROL_CHARACTERS = /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu;

/** People's text with its control characters spelled as escapes. JSON stays the same JSON. */
export function printable(text: string): string {
  return text.replace(CONTROL_CHARACTERS, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Reads one line without showing it. */
export async function askForPin(): Promise<string> {
  process.stderr.write('PIN (6 to 64 characters): ');
  const silent = new Writable({ write: (_chunk, _encoding, done) => done() });
  const lines = createInterface({ input: process.stdin, output: silent, terminal: process.stdin.isTTY });
  const { value } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  process.stderr.write('\n');
  return value ?? '';
}
