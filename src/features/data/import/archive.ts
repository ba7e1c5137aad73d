import { buffer } from 'node:stream/consumers';
import { type Entry, fromBufferPromise } from 'yauzl';
import { MAX_FILES } from '../../../domain/sheets/input.ts';
import { invalidField, Refusal } from '../../../engine/refusal.ts';

const MAX_UNPACKED_MB = 20;
/** Folders, and what macOS adds when it packs one. */
const NOT_A_FILE = /\/$|(^|\/)(__MACOSX\/|\._)/;

/** An archive's files by path. Sizes are checked before anything is unpacked, and yauzl refuses a file that is larger than it declares. */
export async function unzip(bytes: Buffer): Promise<Map<string, Buffer>> {
  try {
    const zip = await fromBufferPromise(bytes);
    if (zip.entryCount > MAX_FILES) {
      throw new Refusal('too_large', `An archive can hold ${MAX_FILES.toLocaleString('en')} files at most.`);
    }
    const entries: Entry[] = [];
    for await (const entry of zip.eachEntry()) entries.push(entry);
    // Many entries can share their packed bytes, so those count too.
    const size = entries.reduce((sum, entry) => sum + Math.max(entry.uncompressedSize, entry.compressedSize), 0);
    if (size > MAX_UNPACKED_MB * 1024 * 1024) {
      const message = `Unpacked, a file can be ${MAX_UNPACKED_MB} MB at most. Import its parts one by one, as CSV.`;
      throw new Refusal('too_large', message);
    }
    const files = new Map<string, Buffer>();
    for (const entry of entries) {
      const content = await buffer(await zip.openReadStreamPromise(entry));
      if (files.has(entry.fileName)) throw damaged();
      if (!NOT_A_FILE.test(entry.fileName)) files.set(entry.fileName, content);
    }
    return files;
  } catch (error) {
    throw error instanceof Refusal ? error : damaged();
  }
}

function damaged(): Refusal {
  return invalidField('file', 'This file is damaged, or has a password. Download or save it again.');
}
