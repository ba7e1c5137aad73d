import { z } from 'zod';
import { notify } from '../../../domain/notifications.ts';
import { cannotUndo, defineAction } from '../../../engine/action.ts';
import { nameOf } from '../../../engine/input/fields.ts';
import { invalidField } from '../../../engine/refusal.ts';
import { findByContactCode } from '../people/contact-code.ts';
import { nameWithHandle, pair, personSchema } from '../people/contacts.ts';
import { sender } from '../people/names.ts';

export const addContact = defineAction({
  name: 'add_contact',
  keywords: 'connect person friend',
  title: 'Add a contact',
  description: "Makes you and someone else in this room each other's contacts, by the contact code that they gave you.",
  input: z.strictObject({ code: nameOf('contactCode').meta({ label: 'Their contact code' }) }),
  result: z.strictObject({ contact: personSchema }),
  example: { code: '4F2A-91C7-0B3E' },
  scope: 'plans:write',
  role: 'guest',
  approval: [],
  undo: cannotUndo('They are told at once. Nothing more reaches them unless you send it.'),
  run(ctx, { code }) {
    const { store, member } = ctx;
    const other = findByContactCode(ctx, code);
    if (other.id === member.id) throw invalidField('code', "That is your own code. Give the other person's.");
    const both = pair(member.id, other.id);
    const isNew = !store.has('contacts', both);
    if (isNew) {
      store.insert('contacts', { ...both, addedAt: ctx.now });
      notify(ctx, other.id, {
        text: `${sender(ctx)} added you as a contact.`,
        url: '/plans/people',
        fromMemberId: member.id,
      });
    }
    return {
      summary: isNew
        ? `Added ${nameWithHandle(other)} as a contact.`
        : `${nameWithHandle(other)} is a contact already.`,
      result: { contact: { name: other.name, handle: other.handle } },
    };
  },
});
