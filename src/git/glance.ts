import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Permissions, Snapshot } from '../domain/checkpoint.ts';
import { systemCode } from '../domain/errors.ts';
import type { Location } from '../domain/location.ts';
import { settingFlags } from './command.ts';
import { readSurvey, savedSurvey, surveyPermissions } from './permissions.ts';
import { copyWithTime, savedIndex } from './private-index.ts';
import { writeSnapshot } from './snapshot.ts';
import { ensureStore, storeEnv } from './store.ts';

/** A snapshot that is thrown away after use. With `env`, Git reads its objects as well as the store's. */
export interface Glance extends Snapshot {
  env: NodeJS.ProcessEnv;
  readPermissions(): Permissions;
}

/** Nothing here has to survive a power cut. At 100, Git never puts a new shared index into the store. */
const LOOSE = settingFlags(['core.fsync=none', 'core.compression=1', 'splitIndex.maxPercentChange=100']);
const PACK = [...LOOSE, ...settingFlags(['core.bigFileThreshold=1'])];

/** Lends out a snapshot of the working tree as it is now, without adding anything to the store. */
export async function withGlance<T>(
  location: Location,
  storeDir: string,
  look: (glance: Glance) => Promise<T>,
): Promise<T> {
  const scratch = mkdtempSync(join(tmpdir(), 'baton-'));
  try {
    const base = existsSync(join(storeDir, 'HEAD')) ? storeDir : join(scratch, 'store');
    ensureStore(base);
    return await look(await takeGlance(location, base, scratch));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function takeGlance(location: Location, storeDir: string, scratch: string): Promise<Glance> {
  const objects = join(scratch, 'objects');
  const index = join(scratch, 'index');
  mkdirSync(join(objects, 'info'), { recursive: true });
  writeFileSync(join(objects, 'info/alternates'), `${JSON.stringify(join(storeDir, 'objects'))}\n`);
  const env = { ...storeEnv(storeDir), GIT_OBJECT_DIRECTORY: objects, GIT_INDEX_FILE: index };
  const saved = savedIndex(storeDir, location.worktree);
  for (let attempt = 1; ; attempt++) {
    // As with a snapshot, the last attempt does without the saved index, which may be what is wrong.
    if (attempt < 3 && existsSync(saved)) copyWithTime(saved, index);
    try {
      const earlier = readSurvey(savedSurvey(storeDir, location.worktree), index);
      const { visited, ...snapshot } = await writeSnapshot(location, storeDir, { env, loose: LOOSE, pack: PACK });
      return {
        ...snapshot,
        env,
        readPermissions: () => surveyPermissions(location.root, earlier, visited).permissions,
      };
    } catch (error) {
      if (systemCode(error) !== 'git_failed' || attempt === 3) throw error;
      rmSync(index, { force: true });
    }
  }
}
