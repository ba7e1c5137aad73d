import { z } from 'zod';
import { type Action, defineRead, shortenable } from '../../../engine/action.ts';
import { limit, line } from '../../../engine/input/fields.ts';
import { counted, quote } from '../../../lib/text/wording.ts';
import { findHits } from '../hits.ts';
import { leftOut, leftOutSchema } from '../readable-features.ts';

export const searchQuery = line(200).meta({ label: 'Search' });

const hitSchema = z
  .strictObject({
    type: z.string(),
    id: z.int(),
    title: z.string(),
    snippet: z.string(),
    done: z.literal(true).optional().describe('Done, past or put aside'),
    fromOutside: z.literal(true).optional(),
  })
  .meta({ recordIn: 'type' });

/** `types` are the kinds of record that the features let it look through. */
export function searchAction(types: string[]): Action {
  return defineRead({
    name: 'search',
    title: 'Search everything',
    description:
      'Finds anything that you may see and that has every word of query, in any form of the word. Best first.',
    keywords: 'find look up where anything',
    input: z.strictObject({
      query: searchQuery,
      types: z.array(z.enum(types)).optional().describe('Default: all').meta({ label: 'Only these kinds' }),
      limit,
    }),
    result: z.strictObject({ hits: z.array(hitSchema), leftOut: leftOutSchema }),
    example: { query: 'picnic' },
    scope: 'read',
    role: 'guest',
    prepare: async (ctx, { query, limit, types }) => ({ query, ...(await findHits(ctx, query, limit, types)) }),
    run: (ctx, { query, hits, more }) =>
      shortenable(hits, (shown) => {
        const isCut = more || shown.length < hits.length;
        return {
          summary: `${isCut ? 'The best ' : ''}${counted(shown.length, 'match', 'matches')} for ${quote(query)}.`,
          hint: isCut ? 'There are more: add a word, give types, or raise limit.' : undefined,
          result: {
            hits: shown.map(({ type, id, title, snippet, done, fromOutside }) => ({
              type,
              id,
              title,
              snippet,
              done: done || undefined,
              fromOutside,
            })),
            leftOut: leftOut(ctx),
          },
        };
      }),
  });
}
