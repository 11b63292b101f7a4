import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { CheckCommand } from '../domain/check.ts';
import { DEFAULT_RELAY_ROUNDS } from '../domain/limit.ts';
import { userConfigDir } from './user-dirs.ts';

export interface ProviderSettings {
  args: string[];
  env: Record<string, string>;
  /** The argv template of a provider that the user defines. */
  command?: string[];
  label?: string;
}

export interface Settings {
  /** The provider to offer first. */
  provider?: string;
  providers: Record<string, ProviderSettings>;
  /** Off while it names no provider. */
  relay: { providers: string[]; wait: boolean; rounds: number };
  /** From `test` and `checks`, in that order. */
  checks: CheckCommand[];
  /** Whether providers' logs may be read. Either file can switch it off, and neither can undo that. */
  readLogs: boolean;
  /** What was ignored, and why. */
  notices: string[];
}

export function userSettingsPath(): string {
  return join(userConfigDir(), 'config.yml');
}

export function defaultSettings(): Settings {
  return {
    providers: {},
    checks: [],
    relay: { providers: [], wait: false, rounds: DEFAULT_RELAY_ROUNDS },
    readLogs: true,
    notices: [],
  };
}

/** The user's settings, then the repository's on top. `builtIn` names the providers that need no command. */
export async function loadSettingsFiles(root: string, builtIn: readonly string[]): Promise<Settings> {
  const settings = defaultSettings();
  const files = [
    { path: userSettingsPath(), owner: 'user' },
    { path: join(root, '.baton.yml'), owner: 'repository' },
  ] as const;
  for (const { path, owner } of files) {
    if (!existsSync(path)) continue;
    // Most projects have neither file, and the parser is slow to load.
    const { readSettingsFile } = await import('./settings-file.ts');
    const { values, notices } = readSettingsFile(path, owner, builtIn);
    Object.assign(settings, values, { readLogs: settings.readLogs && values.readLogs !== false });
    settings.notices.push(...notices);
  }
  return settings;
}
