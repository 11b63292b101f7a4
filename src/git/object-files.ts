import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const OBJECT_FILE = /^([0-9a-f]{38}|pack-[0-9a-f]{40}\.(pack|idx))$/;
const LOOSE_FOLDER = /^[0-9a-f]{2}$/;

/**
 * The files that hold the store's objects, packs first, by their paths below `objects/`.
 * Each has a stamp that any write to it changes.
 */
export function stampObjectFiles(storeDir: string, limit: number = Number.POSITIVE_INFINITY): Map<string, string> {
  const objects = join(storeDir, 'objects');
  const list = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);
  const stamps = new Map<string, string>();
  for (const folder of ['pack', ...list(objects).filter((name) => LOOSE_FOLDER.test(name))]) {
    if (stamps.size >= limit) break;
    for (const name of list(`${objects}/${folder}`)) {
      const stats = OBJECT_FILE.test(name) && statSync(`${objects}/${folder}/${name}`, { throwIfNoEntry: false });
      if (stats) stamps.set(`${folder}/${name}`, `${stats.size} ${stats.ctimeMs}`);
    }
  }
  return stamps;
}
