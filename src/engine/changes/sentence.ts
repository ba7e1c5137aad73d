import { capitalised, listed } from '../../lib/text/wording.ts';
import type { Context } from '../context.ts';
import { isStillVisible } from './audience.ts';
import type { ChangeGroup, Describe } from './describe.ts';
import { describer, fieldNames, nounOf, phrase } from './describe.ts';
import { changeGroupsSeenIn, type StoredChange } from './history.ts';
import { knownOf, writtenFields } from './rows.ts';

const DID = { added: 'added', changed: 'changed', removed: 'removed' } as const;
const UNDID = { added: 'brought back', changed: 'put back', removed: 'took back' } as const;

/** What an activity did, made now from the part of it that the reader may see. Undefined if there is no such part. */
export function sentenceOf(ctx: Context, activityId: number): string | undefined {
  const groups = changeGroupsSeenIn(ctx, activityId).filter(({ first }) => isStillVisible(ctx, first));
  return sentenceOfGroups(ctx, groups, describer(ctx));
}

export function sentenceOfGroups(
  ctx: Context,
  groups: ChangeGroup<StoredChange>[],
  describe: Describe,
): string | undefined {
  const [only] = groups;
  if (!only) return undefined;
  const what = listed(
    groups.map((group) => {
      const { first } = group;
      const many = first.untracked ? undefined : ctx.registry.thingTable(first.thing).nouns?.many;
      return phrase(ctx, group, describe, first.reverses ? UNDID : DID, { one: nounOf(ctx, first), many });
    }),
  );
  const isOneEdit = groups.length === 1 && only.count === 1 && only.first.verb === 'changed';
  const fields = isOneEdit ? fieldNames([describe(only.first)]) : '';
  return `${capitalised(what)}${fields && `: ${fields}`}.`;
}

/** What a change did, in a person's word: "ticked". */
export function deedOf(ctx: Context, change: StoredChange): string {
  const verb = change.verb === 'kept' ? 'changed' : change.verb;
  if (change.reverses) return UNDID[verb];
  if (verb === 'added') return ctx.registry.thingTable(change.thing).addedAs ?? DID.added;
  if (verb === 'removed') return DID.removed;
  for (const diff of change.rows) {
    const { fields } = ctx.registry.table(diff.table);
    for (const key of writtenFields(ctx, diff)) {
      const did = diff.after && fields[key]?.verb?.(knownOf(diff));
      if (did) return did;
    }
  }
  return DID.changed;
}
