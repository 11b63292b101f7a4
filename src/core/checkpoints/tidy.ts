import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { detach } from '../../system/detach.ts';
import type { Project } from '../project/project.ts';

const HOUR_MS = 60 * 60 * 1000;
const DAY_MS = 24 * HOUR_MS;
/** In one of the 256 folders of loose objects, so about 5,000 in all. */
const MANY_LOOSE = 20;

export function markTidied({ storeDir }: Project): void {
  writeFileSync(join(storeDir, 'tidied'), '');
}

/** Once a day; or once an hour, while loose objects pile up. It costs two system calls. */
export function isTidyingDue({ storeDir }: Project): boolean {
  const timeOf = (name: string): number | undefined =>
    statSync(join(storeDir, name), { throwIfNoEntry: false })?.mtimeMs;
  const age = Date.now() - (timeOf('tidied') ?? timeOf('HEAD') ?? Date.now());
  const sample = join(storeDir, 'objects/17');
  return age > DAY_MS || (age > HOUR_MS && existsSync(sample) && readdirSync(sample).length > MANY_LOOSE);
}

/** Has the default retention applied in the background, if it is time. */
export function tidyLater(project: Project): void {
  if (isTidyingDue(project)) detach('tidy', project.location.root);
}
