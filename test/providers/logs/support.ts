import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { LogEvent, Skim } from '../../../src/domain/log/events.ts';
import { findProvider } from '../../../src/providers/registry.ts';

export const CWD = '/shop';
export const RESET = '2030-01-01T14:00:00.000Z';

export function tempHome(): string {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'baton-logs-')));
  onTestFinished(() => rmSync(home, { recursive: true }));
  return home;
}

/** `story` is each event but the token counts, as its type and its values. */
export async function read(provider: string, path: string, skim?: Skim) {
  const events: LogEvent[] = [];
  const summary = await findProvider(provider).readLog(path, (event) => events.push(event), skim);
  const story = events.filter(({ type }) => type !== 'tokens').map(({ offset, at, ...rest }) => Object.values(rest));
  return { ...summary, events, story, said: events.filter((event) => event.type === 'user').map(({ text }) => text) };
}
