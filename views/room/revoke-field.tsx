import type { VNode } from 'preact';
import { Checkbox } from '../shared/index.ts';

/** Goes with a new PIN. */
export function RevokeField({ ways = 'other ways to sign in' }: { ways?: string }): VNode {
  return (
    <Checkbox
      name="revoke"
      label="Also revoke my other credentials"
      hint={`Keys, AI PINs, connected apps, invitations, feed addresses and ${ways}. Anyone who knew the old PIN could have made one.`}
      checked
    />
  );
}
