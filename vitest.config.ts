import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    alias: { argon2: fileURLToPath(new URL('test/support/argon2.ts', import.meta.url)) },
    // Only to end a test that hangs, even on a busy machine. No test is timed.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 30_000 } },
    // One more than two cores need, since some tests wait for the product's own timeouts.
    maxWorkers: 3,
    // Loading the app takes longer than most files' tests, so each worker does it once. Every file has its own server.
    isolate: false,
    // A larger young generation, which is collected less often.
    execArgv: ['--min-semi-space-size=64', '--max-semi-space-size=64'],
  },
});
