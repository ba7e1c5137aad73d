import { z } from 'zod';
import { homeOf, locate } from '../../../domain/locate.ts';
import { roomRecord, roomSchema } from '../../../domain/room.ts';
import { defineAction, restoreRecords } from '../../../engine/action.ts';
import { withCurrentActor } from '../../../engine/changes/change.ts';
import { updateSummary } from '../../../engine/changes/describe.ts';
import type { Context } from '../../../engine/context.ts';
import { clear, color, emoji, name, title, update, zone } from '../../../engine/input/fields.ts';
import { invalidField } from '../../../engine/refusal.ts';
import { supportedValues } from '../../../lib/supported-values.ts';

/** What `features` governs. A program that sends it may know no others, and must not switch those off. */
const LISTED_FEATURES = ['list', 'habits', 'tasks', 'plans'] as const;
const optionalFeatures = z.array(z.enum([...LISTED_FEATURES, 'checklists', 'chores', 'notes'])).optional();

export const currency = z
  .string()
  .toUpperCase()
  .refine((code) => supportedValues('currency').includes(code), 'A currency must be an ISO 4217 code, such as EUR.');

export const updateRoom = defineAction({
  name: 'update_room',
  keywords: 'rename household settings features currency home town',
  title: "Change the room's settings",
  description: "Changes the room's settings. A feature that is switched off is hidden and keeps its data.",
  input: update({
    name: name.optional(),
    emoji: emoji.optional(),
    accent: color.optional().describe('#rrggbb'),
    timezone: zone.optional(),
    currency: currency.optional().describe('Such as EUR'),
    home: title.optional().describe('A town or "lat, lon", for near: "home"'),
    enable: optionalFeatures.meta({ label: 'Features to switch on' }),
    disable: optionalFeatures.meta({ label: 'Features to switch off' }),
    features: z.array(z.enum(LISTED_FEATURES)).optional().describe('Of these four, all that should be on'),
    clear: clear(['emoji', 'home']),
  }),
  result: z.strictObject({ room: roomSchema }),
  example: { name: 'Home' },
  scope: 'room:write',
  role: 'admin',
  approval: [],
  undo: restoreRecords,
  async prepare(ctx, { home, ...input }) {
    // A form sends the name back as it was, and a second search might find another point.
    return { ...input, home: home && home !== homeOf(ctx)?.name ? await locate(ctx, 'home', home) : undefined };
  },
  run(ctx, { features, enable, disable, home, clear: cleared, ...settings }) {
    ctx.store.update('rooms', ctx.room.id, {
      ...settings,
      ...(home && { home: home.name, homeLat: home.lat, homeLon: home.lon }),
      ...(cleared?.includes('home') && { home: null, homeLat: null, homeLon: null }),
      ...(cleared?.includes('emoji') && { emoji: null }),
      features: (features ?? enable ?? disable) && JSON.stringify(switchedOn(ctx, features, enable, disable)),
    });
    return { summary: updateSummary(ctx, 'the room'), result: { room: roomRecord(withCurrentActor(ctx)) } };
  },
});

function switchedOn(ctx: Context, listed?: string[], enable: string[] = [], disable: string[] = []): string[] {
  if (enable.some((feature) => disable.includes(feature)))
    throw invalidField('disable', 'A feature cannot be switched both on and off.');
  const on = new Set([...ctx.room.features, ...(listed ?? []), ...enable]);
  const unlisted = listed ? LISTED_FEATURES.filter((feature) => !listed.includes(feature)) : [];
  for (const feature of [...unlisted.filter((each) => !enable.includes(each)), ...disable]) on.delete(feature);
  return optionalFeatures.unwrap().element.options.filter((feature) => on.has(feature));
}
