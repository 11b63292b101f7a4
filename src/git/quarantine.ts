import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { git, settingFlags, tryGit } from './command.ts';
import { findCorruptFiles } from './object-checksums.ts';
import { readObjects } from './read-objects.ts';
import { storeEnv } from './store.ts';
import { withStoreAlone } from './store-lock.ts';

export const DURABLY: string[] = settingFlags(['core.fsync=objects', 'core.fsyncObjectFiles=true']);

/** Laid out as an object folder, so that Git can still be asked for what is left in it. */
function quarantineDir(storeDir: string): string {
  return join(storeDir, 'damaged');
}

/** Copies back what can be read: by the pack's index, which survives a hole, then without, which survives a cut. */
async function salvagePack(storeDir: string, pack: string): Promise<void> {
  const env = storeEnv(storeDir);
  const aside = { ...env, GIT_OBJECT_DIRECTORY: quarantineDir(storeDir) };
  const index = pack.replace(/\.pack$/, '.idx');
  const listing = existsSync(index) ? await tryGit(['show-index'], { env, input: readFileSync(index) }) : undefined;
  const sound: string[] = [];
  for await (const object of readObjects(aside, listing?.stdout.toString().match(/[0-9a-f]{40}/g) ?? [])) {
    if (object.sound) sound.push(`${object.hash}\n`);
  }
  if (sound.length > 0) {
    const into = join(storeDir, 'objects', 'pack', 'pack');
    await git([...DURABLY, 'pack-objects', '--quiet', '--window=0', into], { env: aside, input: sound.join('') });
  }
  await tryGit([...DURABLY, 'unpack-objects', '-q', '-r'], { env, input: readFileSync(pack) });
}

/** Also for packs set aside earlier, whose salvage may have been cut short. */
export async function salvagePacks(storeDir: string): Promise<void> {
  const folder = join(quarantineDir(storeDir), 'pack');
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    if (name.endsWith('.pack')) await salvagePack(storeDir, join(folder, name));
  }
}

/** Moves files out of `objects/`, so that Git writes their content afresh. Nothing is deleted. */
export function setAside(storeDir: string, names: readonly string[]): void {
  const pairs = names.flatMap((name) =>
    name.startsWith('pack/') ? ['idx', 'pack'].map((type) => name.replace(/\w+$/, type)) : name,
  );
  for (const name of pairs) {
    const [from, to] = [join(storeDir, 'objects', name), join(quarantineDir(storeDir), name)];
    mkdirSync(dirname(to), { recursive: true });
    if (existsSync(from)) renameSync(from, to);
  }
}

export function listSavedIndexes(storeDir: string): string[] {
  return readdirSync(join(storeDir, 'indexes')).map((name) => join(storeDir, 'indexes', name));
}

/** Returns whether any named an object that the store lacks. */
async function dropBrokenIndexes(storeDir: string): Promise<boolean> {
  let dropped = false;
  for (const index of listSavedIndexes(storeDir)) {
    const env = { ...storeEnv(storeDir), GIT_INDEX_FILE: index };
    if ((await tryGit(['rev-list', '--quiet', '--objects', '--indexed-objects'], { env })).exitCode === 0) continue;
    rmSync(index, { force: true });
    dropped = true;
  }
  return dropped;
}

/** Looks into files that were changed or deleted, mostly by Git or a prune. Returns whether it found damage. */
export async function isolateDamage(storeDir: string, touched: readonly string[]): Promise<boolean> {
  const corrupt = await findCorruptFiles(storeDir, touched);
  if (corrupt.length === 0 && touched.every((name) => existsSync(join(storeDir, 'objects', name)))) return false;
  return withStoreAlone(storeDir, async () => {
    // Another process may have replaced them meanwhile.
    setAside(storeDir, await findCorruptFiles(storeDir, corrupt));
    if (corrupt.some((name) => name.startsWith('pack/'))) await salvagePacks(storeDir);
    return (await dropBrokenIndexes(storeDir)) || corrupt.length > 0;
  });
}
