import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import type { Cli } from './cli.ts';

const names = readdirSync(new URL('clis', import.meta.url)).map((file) => basename(file, '.ts'));

/** By provider name. */
export const CLIS: Record<string, Cli> = Object.fromEntries(
  await Promise.all(names.map(async (name) => [name, (await import(`./clis/${name}.ts`)).cli])),
);
