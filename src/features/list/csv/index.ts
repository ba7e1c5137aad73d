import { importEntries } from './import-entries.ts';
import { csvPages } from './pages.tsx';

export const csv = { actions: [importEntries], pages: csvPages };
