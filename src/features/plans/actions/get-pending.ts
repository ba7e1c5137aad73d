import { z } from 'zod';
import { defineRead, shortenable } from '../../../engine/action.ts';
import { limit, offset } from '../../../engine/fields.ts';
import { openCommitments } from '../commitments/pending.ts';
import { type CommitmentRecord, commitmentRecord } from '../commitments/records.ts';
import type { Kind } from '../commitments/rows.ts';
import { namer } from '../people/names.ts';

export const getPending = defineRead({
  name: 'get_pending',
  title: 'Get what is pending',
  description: 'Events and requests that wait for you to answer or complete them, and those where you wait for others.',
  input: z.strictObject({ limit, offset }),
  example: {},
  scope: 'plans:read',
  role: 'guest',
  run(ctx, { limit, offset = 0 }) {
    const nameOf = namer(ctx);
    const all = openCommitments(ctx);
    const mine = all.filter(({ forMe }) => forMe).length;
    const page = all.slice(offset, offset + limit).map((row) => ({ row, record: commitmentRecord(ctx, row, nameOf) }));
    return shortenable(page, (items) => {
      const side = (forMe: number): (CommitmentRecord & { type: Kind })[] =>
        items.filter(({ row }) => row.forMe === forMe).map(({ row, record }) => ({ type: row.kind, ...record }));
      const next = offset + items.length;
      return {
        summary: `Waiting for you: ${mine}. Waiting for others: ${all.length - mine}.${next < all.length ? ` Go on with offset: ${next}.` : ''}`,
        result: { waitingForMe: side(1), waitingForOthers: side(0), total: all.length },
      };
    });
  },
});
