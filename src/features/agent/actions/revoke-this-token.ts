import { z } from 'zod';
import { revokeConnection } from '../../../engine/access/connections.ts';
import { cannotUndo, defineAction } from '../../../engine/action.ts';
import { invalidField } from '../../../engine/refusal.ts';

export const revokeThisToken = defineAction({
  name: 'revoke_this_token',
  keywords: 'disconnect sign out key',
  title: 'End this connection',
  description: 'Ends this connection for good and cancels its waiting requests. Only a person can make a new one.',
  input: z.strictObject({ confirm: z.boolean() }),
  result: z.strictObject({ revoked: z.boolean() }),
  example: { confirm: true },
  scope: 'read',
  role: 'guest',
  approval: 'never',
  undo: cannotUndo('A person must make a new connection.'),
  hints: { destructive: true },
  run(ctx, { confirm }) {
    if (!confirm || !ctx.connection)
      throw invalidField('confirm', (name) => `${name('confirm')} must be true to end this connection.`);
    const { id } = ctx.connection;
    return {
      summary: 'Ended this connection.',
      preview: 'Would end this connection.',
      result: { revoked: true },
      finish: { changes: [], run: () => revokeConnection(ctx, id) },
    };
  },
});
