import type { VNode } from 'preact';
import type { ApprovalKind, Autonomy } from '../../src/engine/access/actor.ts';
import { CheckChips, formatInstant, RadioChips, SelectField, TextField, useFrame } from '../shared/index.ts';

export interface ScopeGroup {
  feature: string;
  title: string;
  optional: boolean;
  readScope: string;
  scopes: { name: string; label: string }[];
}

const AUTONOMIES: { value: Autonomy; label: string; hint: string }[] = [
  { value: 'auto', label: 'Only before risky changes', hint: 'Deleting, changing many things, people and PINs.' },
  {
    value: 'suggest',
    label: 'Also before anything others would see',
    hint: 'Your private things it changes by itself.',
  },
  { value: 'confirm', label: 'Before every change', hint: 'It reads freely and changes nothing alone.' },
];

const KINDS: { value: ApprovalKind; label: string }[] = [
  { value: 'delete', label: 'Deleting' },
  { value: 'bulk', label: 'Bulk changes' },
  { value: 'security', label: 'People and PINs' },
  { value: 'outside', label: 'Reaching guests' },
];

const EXPIRIES = [
  { value: 'never', label: 'Never' },
  { value: 1, label: 'In a day' },
  { value: 7, label: 'In a week' },
  { value: 30, label: 'In 30 days' },
  { value: 90, label: 'In 90 days' },
  { value: 365, label: 'In a year' },
];

export function AutonomyField({ value = 'auto' }: { value?: Autonomy }): VNode {
  return <RadioChips name="autonomy" label="When it asks you first" options={AUTONOMIES} value={value} />;
}

export function ScopeFields({ groups, value }: { groups: ScopeGroup[]; value?: string[] | null }): VNode {
  return (
    <>
      {groups.map(({ title, scopes }) => (
        <CheckChips
          name="scopes"
          label={title}
          value={value}
          options={scopes.map(({ name, label }) => ({ value: name, label, hint: name }))}
        />
      ))}
    </>
  );
}

interface LimitProps {
  rate: number;
  autoApprove?: ApprovalKind[];
  expiresAt?: number | null;
}

export function LimitFields({ rate, autoApprove, expiresAt }: LimitProps): VNode {
  const frame = useFrame();
  const kept = expiresAt ? [{ value: '', label: formatInstant(expiresAt, frame) }] : [];
  return (
    <>
      <CheckChips
        name="autoApprove"
        label="Auto-approve"
        hint="What you tick happens without asking you. Deleting the room always asks."
        options={KINDS}
        value={autoApprove}
      />
      <div class="pair">
        <TextField
          name="rate"
          label="Calls a minute"
          type="number"
          min={1}
          value={rate}
          hint="A third may be changes."
        />
        <SelectField
          name="expiresInDays"
          label="Expires"
          options={[...kept, ...EXPIRIES]}
          value={expiresAt ? '' : 'never'}
        />
      </div>
    </>
  );
}
