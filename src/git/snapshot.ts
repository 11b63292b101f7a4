import { existsSync, rmSync } from 'node:fs';
import type { SkippedPath, Snapshot, SnapshotMetadata } from '../domain/checkpoint.ts';
import { systemCode } from '../domain/errors.ts';
import type { Location } from '../domain/location.ts';
import { isDraft } from '../domain/restore.ts';
import type { RunResult } from '../system/run.ts';
import { git, settingFlags } from './command.ts';
import { readIgnoreRules } from './ignore-rules.ts';
import { pathInspector } from './inspect-path.ts';
import { listFiles } from './list-files.ts';
import { readSurvey, savedSurvey, saveSurvey, surveyPermissions, type Visited } from './permissions.ts';
import { savedIndex, withPrivateIndex } from './private-index.ts';
import { comparePaths, formatRawPaths, parseRawPaths, type RawPath, toReadablePath } from './raw-path.ts';
import { ensureStore, storeEnv } from './store.ts';
import { storingTree } from './store-lock.ts';

export interface SnapshotOptions {
  /** Called before a worktree's first snapshot, which reads every file and can take seconds. */
  onFirstSnapshot?: () => void;
}

/** Where a snapshot's index and objects go, and Git's flags for writing few and many of them. */
export interface Destination {
  env: NodeJS.ProcessEnv;
  loose: string[];
  pack: string[];
  onListed?: () => void;
}

interface IndexEdits {
  /** For Git to read from disk, or to find gone. */
  refresh: RawPath[];
  /** To leave the index, though something is still there on disk. */
  evict: RawPath[];
  skipped: SkippedPath[];
}

/** From this many files on, one pack is quicker and smaller than a file for each object. */
const PACK_FROM = 100;
/** The time that Git takes to write a pack grows with the square of the number of files in it. */
const FILES_PER_PACK = 10_000;
/** Git before 2.36 knows only the second setting. */
const FSYNC = ['core.fsync=objects', 'core.fsyncObjectFiles=true'];
/** With a split index, a small change rewrites a few entries instead of all of them. */
const WRITE_LOOSE = settingFlags([...FSYNC, 'core.fsyncMethod=batch', 'core.splitIndex=true']);
const WRITE_PACK = settingFlags([...FSYNC, 'core.bigFileThreshold=1', 'pack.compression=1']);

/** Stores the working tree's exact bytes, modes and links. The user's repository is only read. */
export async function takeSnapshot(
  location: Location,
  storeDir: string,
  options: SnapshotOptions = {},
): Promise<Snapshot & { metadata: SnapshotMetadata }> {
  ensureStore(storeDir);
  const saved = savedIndex(storeDir, location.worktree);
  if (!existsSync(saved)) options.onFirstSnapshot?.();
  for (let attempt = 1; ; attempt++) {
    try {
      return await storingTree(storeDir, () =>
        withPrivateIndex(storeDir, location.worktree, (index) => storeSnapshot(location, storeDir, index)),
      );
    } catch (error) {
      // Git gives up on a file that shrinks while it is read, and on an index that a power cut damaged.
      if (systemCode(error) !== 'git_failed' || attempt === 3) throw error;
      if (attempt === 2) rmSync(saved, { force: true });
    }
  }
}

async function storeSnapshot(
  location: Location,
  storeDir: string,
  index: string,
): Promise<Snapshot & { metadata: SnapshotMetadata }> {
  const saved = savedSurvey(storeDir, location.worktree);
  const earlier = readSurvey(saved, index);
  let onListed = (): void => {};
  // The listing keeps every core busy, and the writing only one.
  const listed = new Promise<void>((resolve) => {
    onListed = () => void setImmediate(resolve);
  });
  const env = { ...storeEnv(storeDir), GIT_INDEX_FILE: index };
  const [{ visited, ...snapshot }, ignoreRules] = await Promise.all([
    writeSnapshot(location, storeDir, { env, loose: WRITE_LOOSE, pack: WRITE_PACK, onListed }),
    listed.then(() => readIgnoreRules(location, storeDir)),
  ]);
  const { permissions, watched } = surveyPermissions(location.root, earlier, visited);
  saveSurvey(saved, index, { usual: permissions.usual, watched });
  return { ...snapshot, metadata: { permissions, ignoreRules } };
}

export async function writeSnapshot(
  location: Location,
  storeDir: string,
  to: Destination,
): Promise<Snapshot & { visited: Visited }> {
  const env = { ...to.env, GIT_WORK_TREE: location.root };
  const inStore = (args: string[], paths: RawPath[] = []): Promise<RunResult> =>
    git(['-C', location.root, ...args], { env, input: formatRawPaths(paths) });

  const [listing, differences, entries] = await Promise.all([
    listFiles(location, storeDir),
    inStore(['diff-files', '-z', '--name-only']),
    inStore(['ls-files', '-z']),
  ]);
  to.onListed?.();
  const held = parseRawPaths(entries.stdout);
  // Git passes over a file in a folder that it may not enter, as if it were unchanged.
  const changed = differences.stderr.includes('Permission denied') ? held : parseRawPaths(differences.stdout);
  const { refresh, evict, skipped } = planEdits(location.root, listing.paths, held, changed);
  for (const path of listing.unreadableFolders) skipped.push({ path, reason: 'unreadable' });

  if (evict.length > 0) await inStore(['update-index', '--force-remove', '-z', '--stdin'], evict);
  for (let start = 0; start < refresh.length; start += FILES_PER_PACK) {
    const write = refresh.length < PACK_FROM ? to.loose : to.pack;
    const update = ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'];
    const { stderr } = await inStore([...write, ...update], refresh.slice(start, start + FILES_PER_PACK));
    // No Git tree can hold a name such as ".GIT".
    for (const [, path = ''] of stderr.matchAll(/^Ignoring path (.*)$/gm))
      skipped.push({ path, reason: 'unsupported' });
  }
  const { stdout } = await inStore([...to.loose, 'write-tree']);
  skipped.sort((a, b) => (a.path < b.path ? -1 : 1));
  return { tree: stdout.toString().trimEnd(), skipped, visited: { listed: listing.paths, changed: refresh } };
}

/** Compares what belongs in the snapshot with what the last one held. Only new and changed paths are inspected. */
function planEdits(root: string, listed: RawPath[], held: RawPath[], changed: RawPath[]): IndexEdits {
  const edits: IndexEdits = { refresh: [], evict: [], skipped: [] };
  const inspect = pathInspector(root);
  const plan = (path: RawPath, isHeld: boolean): void => {
    const finding = inspect(path);
    if (finding.state === 'skipped') edits.skipped.push({ path: toReadablePath(path), reason: finding.reason });
    if (finding.state === 'storable' || (isHeld && finding.state === 'gone')) edits.refresh.push(path);
    else if (isHeld) edits.evict.push(path);
  };
  const { added, removed } = comparePaths(held, listed.sort());
  const unlisted = new Set(removed);
  edits.evict = removed;
  for (const path of changed) if (!unlisted.has(path)) plan(path, true);
  for (const path of added) if (!isDraft(path)) plan(path.replace(/\/$/, ''), false);
  return edits;
}
