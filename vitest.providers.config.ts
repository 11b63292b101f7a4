import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/providers/real/**/*.test.ts'],
    globalSetup: ['test/support/global-setup.ts', 'test/providers/real/support/global-setup.ts'],
    // The set-up puts forked workers in a network namespace, which it cannot do to threads.
    pool: 'forks',
    maxWorkers: 2,
    // The CLIs' own interfaces can drop a key on a busy machine.
    retry: 1,
    testTimeout: 180_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
