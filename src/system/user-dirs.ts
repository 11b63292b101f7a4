import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

function xdgDir(variable: string, fallback: string): string {
  const chosen = process.env[variable];
  // The XDG specification says to ignore a relative path.
  return join(chosen && isAbsolute(chosen) ? chosen : join(homedir(), fallback), 'baton');
}

export function userStateDir(): string {
  return xdgDir('XDG_STATE_HOME', '.local/state');
}

export function userConfigDir(): string {
  return xdgDir('XDG_CONFIG_HOME', '.config');
}
