import { expect, test } from 'vitest';
import { httpOrigin, isLoopback } from '../../src/lib/hosts.ts';

test.each(['localhost', '127.0.0.1', '127.8.0.1', '::1'])('%s is loopback, also as the host of a URL', (host) => {
  expect([host, new URL(httpOrigin(host, 80)).hostname].map(isLoopback)).toEqual([true, true]);
});

test.each(['0.0.0.0', '[::]', '[::11]', '127.0.0.1.example.com', 'localhost.example.com'])('%s is not', (host) => {
  expect(isLoopback(host)).toBe(false);
});
