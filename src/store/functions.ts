import type { Database } from 'better-sqlite3';
import { fold } from '../lib/text/folding.ts';
import { hasWords } from '../lib/text/search.ts';

/** The SQL functions that queries may call. The schema uses none, so any SQLite tool can open the file. */
export function addFunctions(db: Database): void {
  db.function('fold', { deterministic: true }, fold);
  db.function('has_words', { deterministic: true }, (folded: string, query: string) => Number(hasWords(folded, query)));
}
