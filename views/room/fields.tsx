import type { VNode } from 'preact';
import { supportedValues } from '../../src/lib/supported-values.ts';
import { Card, CopyBlock, PinField, TextField } from '../shared/index.ts';

export const SETTINGS = { href: '/settings', label: 'Settings' };
export const PEOPLE = { href: '/settings/people', label: 'People' };

export const PIN_EXPOSED = 'Someone tried to set the same PIN as yours, and so has learnt it.';

export const ROLE_OPTIONS = [
  { value: 'member', label: 'Member', hint: 'Shares everything on the list.' },
  { value: 'admin', label: 'Admin', hint: 'Also manages people and the room.' },
];

const CURRENCIES = ['USD', 'EUR', 'GBP', 'CAD', 'AUD', 'CHF', 'INR', 'JPY', 'BRL', 'MXN', 'SEK', 'PLN'];

export function NameField(props: { name?: string; label: string; value?: string; placeholder?: string }): VNode {
  return <TextField name="name" maxLength={60} autocomplete="off" required {...props} />;
}

/** A typo here would lock someone out, so with script the PIN can be shown. */
export function NewPinField({ label }: { label: string }): VNode {
  return (
    <div>
      <PinField fresh label={label} hint="6 to 64 characters of any kind, and hard to guess." />
      <label class="room-reveal" data-reveal="pin" hidden>
        <input type="checkbox" /> Show what I type
      </label>
    </div>
  );
}

export function ZoneField(props: {
  value?: string | null;
  hint?: string;
  required?: boolean;
  placeholder?: string;
  browserZone?: boolean;
}): VNode {
  return (
    <TextField
      name="timezone"
      label="Time zone"
      autocomplete="off"
      suggestions={supportedValues('timeZone')}
      {...props}
    />
  );
}

export function CurrencyField({ value }: { value: string }): VNode {
  return (
    <TextField
      name="currency"
      label="Currency"
      value={value}
      maxLength={3}
      autocapitalize="characters"
      suggestions={CURRENCIES}
      required
    />
  );
}

export function RoomCode({ code }: { code: string }): VNode {
  return (
    <Card>
      <CopyBlock label="Room code" text={code} large />
      <p class="muted small">Keep it somewhere safe. This code and your PIN sign you in on any device.</p>
    </Card>
  );
}
