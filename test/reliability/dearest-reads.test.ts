import { expect, test } from 'vitest';
import { dearestReads } from './dearest-reads.ts';

test('every read, page and download answers on data at the limits', async () => {
  const { counts } = await dearestReads({ things: 8, festivals: 0, habitDays: 4, home: 0.01 }, { collects: false });
  expect(counts.calls).toBeGreaterThan(60);
  expect(counts.pages).toBeGreaterThan(100);
});
