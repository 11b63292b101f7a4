import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    exclude: ['test/providers/real/**', 'test/packaging/**'],
    globalSetup: 'test/support/global-setup.ts',
    // Generous, because many tests start real programs in a pseudo-terminal and may share two slow cores.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000 } },
  },
});
