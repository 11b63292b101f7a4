import { join } from 'node:path';
import { ConfigFile } from '../config/config-file.ts';
import { jsonc } from '../config/jsonc.ts';
import type { Created } from '../hook-setup.ts';
import type { Env } from '../provider.ts';
import { geminiHome } from './folders.ts';

export function openSettings(env: Env, created?: Created): ConfigFile {
  return new ConfigFile(join(geminiHome(env), 'settings.json'), jsonc, created);
}
