import { defineConfig } from 'vitest/config';

// On Node 20 an install may compile SQLite, which takes minutes on a small machine.
export default defineConfig({
  test: { include: ['test/packaging/*.test.ts'], testTimeout: 120_000, hookTimeout: 900_000 },
});
