import { z } from 'zod';
import { defineAction, restoreRecords } from '../../../engine/action.ts';
import { via } from '../../../engine/context.ts';
import { name } from '../../../engine/input/fields.ts';
import { invalidField, Refusal } from '../../../engine/refusal.ts';
import { quote } from '../../../lib/text/wording.ts';
import { requireHousehold } from '../events/inputs.ts';
import { httpsAddress } from '../subscriptions/fetch.ts';
import { findSubscription, MAX_SUBSCRIPTIONS, subscriptionRecord, subscriptionSchema } from '../subscriptions/rows.ts';

const OWN =
  'SELECT name, address FROM subscriptions s JOIN subscriptionAddresses ON subscriptionId = id WHERE s.memberId = ?';

export const subscriptionFields = {
  household: z.boolean().optional().meta({ label: 'On the household’s calendar' }),
  trusted: z.boolean().optional().describe('Its events are not fromOutside'),
};

export const subscribeCalendar = defineAction({
  name: 'subscribe_calendar',
  title: 'Subscribe to a calendar',
  description: 'Shows another calendar in the agenda, read-only and fetched hourly. Its address is never shown again.',
  keywords: 'ics webcal google icloud school bins follow',
  input: z.strictObject({
    name,
    address: z.string().min(1).max(2000).describe('https or webcal').meta({ kind: 'secret' }),
    ...subscriptionFields,
  }),
  result: z.strictObject({ subscription: subscriptionSchema }),
  example: { name: 'Bins', address: 'https://town.example/bins.ics' },
  scope: 'plans:write',
  role: 'guest',
  approval: ['outside'],
  undo: restoreRecords,
  creates: true,
  hints: { openWorld: true },
  run(ctx, { name, address: given, household, trusted }) {
    const { store, room, member } = ctx;
    if (household) requireHousehold(ctx);
    const address = httpsAddress(given)?.href;
    if (!address) throw invalidField('address', 'The address must start with https:// or webcal://.');
    const own = store.all<{ name: string; address: string }>(OWN, member.id);
    const same = own.find((one) => one.address === address);
    if (same) throw new Refusal('conflict', `You subscribe to that calendar already, as ${quote(same.name)}.`);
    if (own.length >= MAX_SUBSCRIPTIONS)
      throw new Refusal('conflict', `You can subscribe to ${MAX_SUBSCRIPTIONS} calendars at most. Remove one first.`);
    const flags = { household: Number(household ?? false), trusted: Number(trusted ?? false) };
    const id = store.insert('subscriptions', { roomId: room.id, memberId: member.id, name, ...flags, viaAi: via(ctx) });
    store.insert('subscriptionAddresses', { subscriptionId: id, memberId: member.id, address });
    return {
      summary: `Subscribed to ${quote(name)}. Its events come in a moment.`,
      preview: `Would subscribe to ${quote(name)}, and contact its address on the internet every hour.`,
      result: { subscription: subscriptionRecord(ctx, findSubscription(ctx, id)) },
    };
  },
});
