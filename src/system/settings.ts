import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { userConfigDir } from './user-dirs.ts';

export interface ProviderSettings {
  args: string[];
  env: Record<string, string>;
}

export interface Settings {
  /** The provider to offer first. */
  provider?: string;
  providers: Record<string, ProviderSettings>;
  /** What was ignored, and why. */
  notices: string[];
}

export function userSettingsPath(): string {
  return join(userConfigDir(), 'config.yml');
}

/** The user's settings, then the repository's on top. */
export async function loadSettings(root: string): Promise<Settings> {
  const settings: Settings = { providers: {}, notices: [] };
  const files = [
    { path: userSettingsPath(), owner: 'user' },
    { path: join(root, '.baton.yml'), owner: 'repository' },
  ] as const;
  for (const { path, owner } of files) {
    if (!existsSync(path)) continue;
    // Most projects have neither file, and the parser is slow to load.
    const { readSettingsFile } = await import('./settings-file.ts');
    const { values, notices } = readSettingsFile(path, owner);
    Object.assign(settings, values);
    settings.notices.push(...notices);
  }
  return settings;
}
