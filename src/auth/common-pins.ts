import { invalidField } from '../engine/refusal.ts';

const REPEAT = /^(.{1,3})\1+$/u;
const RUNS = ['01234567890123456789', 'abcdefghijklmnopqrstuvwxyz', 'qwertyuiop', 'asdfghjkl', 'zxcvbnm'];

/** zxcvbn's list of common passwords leaves out what it finds by rule, such as 222222 and 654321. */
function isPattern(pin: string): boolean {
  const reversed = [...pin].reverse().join('');
  return REPEAT.test(pin) || RUNS.some((run) => run.includes(pin) || run.includes(reversed));
}

export async function refuseCommonPin(pin: string): Promise<void> {
  const { dictionary } = await import('@zxcvbn-ts/language-common');
  const folded = pin.trim().toLowerCase();
  if (isPattern(folded) || dictionary['passwords-common'].includes(folded))
    throw invalidField('pin', 'That PIN is too common. Choose one that is harder to guess.');
}
