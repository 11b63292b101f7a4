import { createLog, type LogOptions, type LogProvider } from './logs/index.ts';
import { createRepo } from './repo.ts';
import { createSandbox } from './sandbox.ts';

export const GOAL = 'Make refresh tokens rotate on every use';
export const KEY = `sk-ant-api03-${'Zq8xWv3m'.repeat(8)}`;

export const fromNow = (seconds: number) => new Date(Date.now() + seconds * 1000);

/** A repository where baton has never run, and a way to write logs as if an agent had worked in it. */
export function unwatchedRepo() {
  const repo = createRepo({ 'auth.ts': 'a\n', 'logout.ts': 'b\n', 'store.ts': 'c\n' });
  const baton = createSandbox(repo.root);
  const log = (provider: LogProvider = 'claude', options: Partial<LogOptions> = {}) =>
    createLog(provider, { home: baton.home, cwd: repo.root, startedAt: new Date(), ...options });
  const preview = (...args: string[]): string => baton.json('handoff', 'preview', ...args).text;
  return { repo, baton, log, preview };
}

/** The lines under the heading that begins so; empty when there is none. */
export function sectionOf(brief: string, heading: string): string {
  return brief.split(/^## /m).find((section) => section.startsWith(heading)) ?? '';
}
