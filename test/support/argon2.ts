// What `import('argon2')` gives within a test's process. The tests hash thousands of PINs, at 45 ms each.
import { createRequire } from 'node:module';
import { expect } from 'vitest';

const argon2 = createRequire(import.meta.url)('argon2');

/** These race sign-ins against each other, so each hash must take its time. */
const RACING = /\/test\/reliability\/|\/(sign-in|hostile-agent)\.test\.ts$/;

/** These are about PINs, or share hashes with stored data or with another process. */
const AT_FULL_COST = /\/test\/(auth|store|commands)\/|\/commands\.test\.ts$/;

const computed = new Map();

export const { argon2id } = argon2;

export async function hash(pin, options) {
  const file = expect.getState().testPath.replaceAll('\\', '/');
  if (RACING.test(file)) return argon2.hash(pin, options);
  if (!AT_FULL_COST.test(file)) return argon2.hash(pin, { ...options, memoryCost: 1024 });
  const key = JSON.stringify([pin, options]);
  if (!computed.has(key)) computed.set(key, await argon2.hash(pin, options));
  return computed.get(key);
}
