import type { ImportFile } from '../../../engine/importer.ts';
import { invalidField } from '../../../engine/refusal.ts';
import { decodeText, isCalendar } from '../../../lib/text/decode.ts';

const ZIP_SIGNATURE = 'PK\x03\x04';

export interface Upload {
  name: string;
  /** One, unless it is a workbook with several sheets. */
  files: ImportFile[];
  /** Roughly how much memory it takes. */
  size: number;
}

function textOf(bytes: Buffer): string {
  try {
    return decodeText(bytes);
  } catch {
    const advice = isCalendar(bytes.toString('utf8', 0, 100))
      ? 'Open it in a text editor, and save it as UTF-8.'
      : 'Upload the .xlsx, or save it as “CSV UTF-8”.';
    throw invalidField('file', `This file is not UTF-8 text. ${advice}`);
  }
}

/** Reads a text, a ZIP or an .xlsx, whatever its name says. */
export async function readUpload(name: string, bytes: Buffer): Promise<Upload> {
  if (bytes.toString('latin1', 0, 4) !== ZIP_SIGNATURE) {
    return { name, files: [{ name, text: textOf(bytes) }], size: bytes.length };
  }
  const { unzip } = await import('./archive.ts');
  const contents = await unzip(bytes);
  const size = [...contents.values()].reduce((sum, content) => sum + content.length, 0);
  if (!contents.has('xl/workbook.xml')) {
    const archived = [...contents].map(([path, content]) => ({ name: path, text: () => textOf(content) }));
    return { name, files: [{ name, text: '', archived }], size };
  }
  const { readSheets } = await import('./workbook.ts');
  const files = await readSheets(contents);
  if (files.length === 0) throw invalidField('file', 'This workbook is empty.');
  // The file's name can say what its one sheet is.
  return { name, files: files.length > 1 ? files : files.map((file) => ({ ...file, name })), size };
}
