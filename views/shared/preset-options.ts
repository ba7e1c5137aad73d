import type { Preset } from '../../src/engine/feature.ts';

export const PRESET_OPTIONS: { value: Preset; label: string; hint: string }[] = [
  { value: 'read-only', label: 'Read-only', hint: 'Looks, and changes nothing.' },
  { value: 'standard', label: 'Standard', hint: 'Also adds, edits, plans and ticks things.' },
  { value: 'no-delete', label: 'Everything except deleting', hint: 'Also people, PINs and the room’s settings.' },
  { value: 'full', label: 'Full', hint: 'Whatever you can do.' },
];
