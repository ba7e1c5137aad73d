import { hashRoomPin } from '../../auth/pins.ts';
import type { Context } from '../../engine/context.ts';
import type { Change } from '../../engine/effect.ts';

/** Prepares input that holds a PIN, so that an approval stores only its hash. */
export async function withHashedPin<Input extends { pin: string }>(
  ctx: Context,
  { pin, ...rest }: Input,
): Promise<Omit<Input, 'pin'> & { hash: string }> {
  return { ...rest, hash: await hashRoomPin(ctx, ctx.room.id, pin) };
}

export function newPinChange(
  { connection }: Context,
  member: { id: number; name: string },
  verb: Change['verb'],
): Change {
  const to = connection
    ? `A new PIN. ${connection.name} chose it and knows it, so it could sign in as ${member.name}.`
    : 'A new PIN';
  return {
    thing: 'PIN',
    id: member.id,
    title: `${member.name}'s PIN`,
    verb,
    fields: [{ label: 'PIN', from: verb === 'added' ? null : 'The present PIN', to }],
  };
}
