import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { systemCode } from '../domain/errors.ts';
import { stampObjectFiles } from './object-files.ts';

// Git never writes an object that seems to be there, and the saved index keeps it from even looking. So a damaged
// object would spoil every later snapshot. Reading them all each time is too slow; an inventory shows which were touched.

/** Bounds the cost to a few milliseconds. Past it, only `doctor` sees damage to a loose object. */
const WATCHED_FILES = 1000;

function readInventory(path: string): string {
  return existsSync(path) ? readFileSync(path, 'latin1') : '';
}

function saveInventory(path: string, inventory: string): void {
  const draft = `${path}-${process.pid}`;
  try {
    writeFileSync(draft, inventory);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Takes a snapshot, and takes it again if it may rest on an object that was damaged or deleted since the last. */
export async function soundSnapshot<Snapshot>(storeDir: string, take: () => Promise<Snapshot>): Promise<Snapshot> {
  const path = join(storeDir, 'inventory');
  let taken = take();
  await taken.catch((error) => {
    if (systemCode(error) !== 'git_failed') throw error;
  });
  const known = readInventory(path);
  let stamps = stampObjectFiles(storeDir, WATCHED_FILES);
  const touched = [...known.matchAll(/^([\w./-]+) (.*)\n/gm)]
    .filter(([, name = '', stamp]) => (stamps.has(name) ? stamps.get(name) !== stamp : !isThere(storeDir, name)))
    .map(([, name = '']) => name);
  if (touched.length > 0 && (await (await import('./quarantine.ts')).isolateDamage(storeDir, touched))) {
    taken = take();
    await taken;
    stamps = stampObjectFiles(storeDir, WATCHED_FILES);
  }
  const snapshot = await taken;
  const inventory = [...stamps].map(([name, stamp]) => `${name} ${stamp}\n`).join('');
  if (inventory !== known) saveInventory(path, inventory);
  return snapshot;
}

function isThere(storeDir: string, name: string): boolean {
  return existsSync(join(storeDir, 'objects', name));
}
