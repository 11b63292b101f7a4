import { accessSync, constants, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, unlinkSync } from 'node:fs';
import { open, symlink } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Permissions } from '../domain/checkpoint.ts';
import { type KeptPath, LINK_MODE, type RestoreStep } from '../domain/restore.ts';
import { syncFolder } from '../system/sync-folder.ts';
import { foldersOf, hasContent, readLiveFile, statLive, walkTo } from './live-files.ts';
import { onDisk, type RawPath, toRawPath, toReadablePath } from './raw-path.ts';
import { readVerified } from './verified-blobs.ts';

export interface Application {
  root: string;
  storeDir: string;
  /** Begins the name of each draft: a file's new content, written beside its place and then renamed into it. */
  draftPrefix: string;
  steps: readonly RestoreStep[];
  /** Of the snapshot that the steps lead to, for the folders that they create. */
  permissions?: Permissions;
}

/** The disk takes these in one go, where one after another would each wait for it. */
const SYNCS_AT_ONCE = 64;

function isDone(root: string, { path, after }: RestoreStep): boolean {
  const live = readLiveFile(root, path);
  if (after === null) return live === null || (live === 'other' && statLive(root, path)?.isDirectory() === true);
  return live !== 'other' && hasContent(live, after) && live?.mode === after.mode;
}

/** What is replaced must be whole in the store, or the restore could not be undone. */
async function verifyReplaced(storeDir: string, steps: readonly RestoreStep[]): Promise<void> {
  const replaced = steps.flatMap(({ path, before }) => (before ? { path, hash: before.hash } : []));
  for await (const _ of readVerified(storeDir, replaced));
}

async function writeDraft(file: Buffer, content: Buffer, mode: number): Promise<void> {
  if (mode === LINK_MODE) return symlink(content, file);
  const handle = await open(file, 'wx', 0o600);
  try {
    await handle.writeFile(content);
    await handle.chmod(mode);
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/**
 * Does all that a damaged store, a full disk or a read-only folder can stop, and changes no file of the user's.
 * The function that it returns makes the changes, and names what it had to keep. Steps that are done already are
 * passed over, so an interrupted run can be repeated, or run in reverse.
 */
export async function prepareSteps(application: Application): Promise<() => KeptPath[]> {
  const { root, storeDir, draftPrefix } = application;
  const steps = application.steps.filter((step) => !isDone(root, step));
  const placed = steps.map((step) => ({ ...step, folder: walkTo(root, step.path).folder }));
  for (const folder of new Set(placed.map(({ folder }) => folder))) accessSync(onDisk(root, folder), constants.W_OK);
  await verifyReplaced(storeDir, steps);
  const writes = placed.flatMap((step, index) =>
    step.after ? { ...step, ...step.after, draft: `${step.folder}/${draftPrefix}${index}` } : [],
  );
  for await (const batch of readVerified(storeDir, writes)) {
    for (let start = 0; start < batch.length; start += SYNCS_AT_ONCE) {
      const group = batch.slice(start, start + SYNCS_AT_ONCE);
      // All must have ended before a failure is passed on, or a draft could appear after the clean-up.
      const results = await Promise.allSettled(
        group.map(([{ draft, mode }, content]) => writeDraft(onDisk(root, draft), content, mode)),
      );
      for (const result of results) if (result.status === 'rejected') throw result.reason;
    }
  }
  return () => swap(application, steps, new Map(writes.map(({ path, draft }) => [path, draft])));
}

/** Nothing is cached here: each path is looked at again just before it is changed. */
function swap(application: Application, steps: readonly RestoreStep[], drafts: Map<RawPath, RawPath>): KeptPath[] {
  const { root, permissions } = application;
  const modes = new Map(permissions?.unusual);
  const kept: KeptPath[] = [];
  const keep = (path: RawPath): void => void kept.push({ path: toReadablePath(path), reason: 'changed meanwhile' });
  for (const { path, before } of steps.filter(({ after }) => after === null)) {
    if (hasContent(readLiveFile(root, path), before)) unlinkSync(onDisk(root, path));
    else keep(path);
  }
  for (const { path, before } of steps.filter(({ after }) => after !== null)) {
    const draft = drafts.get(path) as RawPath;
    const { whole, obstacle } = walkTo(root, path);
    if (whole && before === null) removeEmptyFolder(root, path);
    if (obstacle || !walkTo(root, draft).whole || !hasContent(readLiveFile(root, path), before)) {
      keep(path);
      continue;
    }
    for (const folder of whole ? [] : foldersOf(path)) {
      if (!statLive(root, folder)) mkdirSync(onDisk(root, folder), (modes.get(folder) ?? 0o777) | 0o700);
    }
    renameSync(onDisk(root, draft), onDisk(root, path));
  }
  removeDrafts(application);
  removeEmptied(root, application.steps);
  for (const folder of liveFolders(root, application.steps)) syncFolder(onDisk(root, folder));
  return kept;
}

/** The folders on the way to any step that exist now, the deepest first. */
function liveFolders(root: string, steps: readonly RestoreStep[]): RawPath[] {
  const parents = new Set(steps.map(({ path }) => dirname(path)));
  const folders = new Set([...parents].flatMap((parent) => foldersOf(`${parent}/`)));
  folders.delete('.');
  return [
    ...[...folders].filter((folder) => walkTo(root, `${folder}/`).whole).sort((a, b) => b.length - a.length),
    '.',
  ];
}

export function removeDrafts({ root, steps, draftPrefix }: Application): void {
  for (const folder of liveFolders(root, steps)) {
    for (const name of readdirSync(onDisk(root, folder), 'latin1')) {
      if (name.startsWith(draftPrefix)) rmSync(onDisk(root, `${folder}/${name}`));
    }
  }
}

/** Removes a folder that holds nothing but empty folders. */
function removeEmptyFolder(root: string, path: RawPath): boolean {
  if (!statLive(root, path)?.isDirectory()) return false;
  const empty = readdirSync(onDisk(root, path), 'latin1').every((name) => removeEmptyFolder(root, `${path}/${name}`));
  if (empty) rmdirSync(onDisk(root, path));
  return empty;
}

function removeEmptied(root: string, steps: readonly RestoreStep[]): void {
  const deletions = steps.filter(({ after }) => after === null);
  // The user's shell would be left in a folder that is gone.
  const current = toRawPath(process.cwd());
  for (const folder of liveFolders(root, deletions).slice(0, -1)) {
    try {
      if (`${toRawPath(root)}/${folder}` !== current) rmdirSync(onDisk(root, folder));
    } catch {
      // It still holds something.
    }
  }
}
