import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** Files that drive a browser or the command line, or try every action, form or page. */
const LONG = /browser|pages|commands|reliability|registry|every-|markup/;

/** Long files go first, so that the run does not end waiting for one. Without earlier timings Vitest goes by size. */
class LongFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isLong = ({ moduleId }: TestSpecification): number =>
      Number(LONG.test(relative(this.ctx.config.root, moduleId)));
    return (await super.sort(files)).sort((a, b) => isLong(b) - isLong(a));
  }
}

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
    sequence: { sequencer: LongFirst },
    // Loading the app takes longer than most files' tests, so each worker does it once. Every file has its own server.
    isolate: false,
    // A larger young generation, which is collected less often, the setting that `serve` makes, and `gc()`.
    execArgv: [
      '--min-semi-space-size=64',
      '--max-semi-space-size=64',
      '--no-allocation-site-pretenuring',
      '--expose-gc',
    ],
  },
});
