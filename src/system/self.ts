import { join } from 'node:path';
import { version } from '../../package.json';

export const VERSION: string = version;

/** The words that start this very baton. Absolute, since a provider's PATH may hold another baton or another Node. */
export function selfCommand(): string[] {
  return [process.execPath, join(import.meta.dirname, '../../bin/baton.cjs')];
}
