import { copyFileSync, existsSync, linkSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ensureStore } from './store.ts';

function linkAll(from: string, to: string): void {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) linkAll(source, target);
    else linkOrCopy(source, target);
  }
}

function linkOrCopy(source: string, target: string): void {
  try {
    linkSync(source, target);
  } catch {
    copyFileSync(source, target);
  }
}

/** Makes a second store with the same objects, by hard links where the disk has them. False when there is no store. */
export function copyStore(storeDir: string, to: string): boolean {
  if (!existsSync(join(storeDir, 'objects'))) return false;
  ensureStore(to);
  linkAll(join(storeDir, 'objects'), join(to, 'objects'));
  return true;
}
