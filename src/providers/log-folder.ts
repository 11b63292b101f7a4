import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { systemCode } from '../domain/errors.ts';
import type { Env } from './provider.ts';

/** Where a provider keeps its files: the folder that `variable` names, or else `fallback` in the home folder. */
export function providerHome(env: Env, variable: string, fallback: string): string {
  return resolve(env[variable] || join(env.HOME || homedir(), fallback));
}

/** A provider that has never run has no folder for its logs. */
export function listLogFolder(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return [];
    throw error;
  }
}
