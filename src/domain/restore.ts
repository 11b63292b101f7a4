import type { Checkpoint, SkippedPath } from './checkpoint.ts';
import type { FileChange } from './repo.ts';
import { clip, count, oneLine } from './text.ts';
import { ago } from './time.ts';

export const LINK_MODE = 0o120000;

/** Begins the name of each file that a restore writes beside its place. A number follows. */
export function draftPrefix(restoreId: number): string {
  return `.baton-restore-${restoreId}-`;
}

export function isDraft(path: string): boolean {
  return /(^|\/)\.baton-restore-\d+-\d+$/.test(path);
}

/** A blob in the store, with permission bits or LINK_MODE. */
export interface FileState {
  hash: string;
  mode: number;
}

/** One path that a restore changes. Null where there is no file. The path has one character for each byte. */
export interface RestoreStep {
  path: string;
  before: FileState | null;
  after: FileState | null;
}

/** Something that a restore leaves as it is, although the checkpoint differs there. */
export interface KeptPath {
  path: string;
  reason:
    | SkippedPath['reason']
    | 'ignored'
    | 'ignored then'
    | 'skipped then'
    | 'exposed'
    | 'in the way'
    | 'changed meanwhile';
  /** The checkpoint's file that is not restored because of it. */
  blocks?: string;
}

export interface RestorePlan {
  checkpoint: Checkpoint;
  /** Null for the whole worktree. */
  paths: string[] | null;
  /** What the restore does to each file. */
  changes: FileChange[];
  kept: KeptPath[];
  /** How the checkpoint's worktree, branch or commit differs from this one. */
  warnings: string[];
  /** Stands for the changes and the bytes that they replace. */
  digest: string;
}

export interface RestoreOutcome extends RestorePlan {
  /** Restoring it undoes the restore. Null when there was nothing to change. */
  safety: Checkpoint | null;
}

export type NamedFiles = Pick<RolledBack, 'files' | 'total'>;

/** What a restore took away, for the brief. */
export interface RolledBack {
  /** It brought an import's files in for the first time. */
  imported: boolean;
  /** When the checkpoint was taken. */
  since: string;
  /** The first few of `total`. */
  files: string[];
  total: number;
  /** For an undo, the files that the undone restore had not touched. Absent when there are none. */
  others?: NamedFiles;
  /** Those that had changed the files. */
  sessions: { id: number; label: string }[];
}

export interface Restore {
  id: number;
  taskId: number;
  worktree: string;
  checkpointId: number;
  safetyId: number;
  /** `open` from before the first write until after the last. `abandoned`: it was interrupted, then undone. */
  status: 'open' | 'done' | 'abandoned';
  /** The earlier restore that this one undoes. */
  undoes: number | null;
  rolledBack: RolledBack;
  startedAt: string;
  endedAt: string | null;
}

const KEPT_REASONS: Partial<Record<KeptPath['reason'], string>> = {
  ignored: 'ignored, so no checkpoint would hold it',
  'ignored then': 'the checkpoint ignored it',
  'skipped then': 'the checkpoint skipped it',
  exposed: 'ignored until an earlier restore of this checkpoint',
  'changed meanwhile': 'it changed during the restore',
};

export function describeKept({ path, reason, blocks }: KeptPath): string {
  const blocked = blocks === undefined ? '' : `; ${blocks === path ? "the checkpoint's file" : blocks} is not restored`;
  return oneLine(`${path} (${KEPT_REASONS[reason] ?? reason}${blocked})`);
}

export function treeEntry({ hash, mode }: FileState): string {
  return `${mode === LINK_MODE ? '120000' : mode & 0o100 ? '100755' : '100644'} ${hash}`;
}

export function reverseSteps(steps: readonly RestoreStep[]): RestoreStep[] {
  return steps.map(({ path, before, after }) => ({ path, before: after, after: before }));
}

export const FILES_NAMED = 8;
const RESTORES_NAMED = 3;

export function nameFiles(paths: readonly string[]): NamedFiles {
  return { files: paths.slice(0, FILES_NAMED), total: paths.length };
}

export function describeFiles({ files, total }: NamedFiles): string {
  const named = files.map((path) => clip(oneLine(path), 80)).join(', ');
  return total > files.length ? `${named} and ${count(total - files.length, 'more file')}` : named;
}

function describeRollback({ checkpointId, rolledBack, startedAt }: Restore, now: string): string {
  const sessions = rolledBack.sessions.slice(-5).map(({ id, label }) => `${label} in session ${id}`);
  const discarded = (sessions.length === 0 && rolledBack.others) || rolledBack;
  return [
    `Work was rolled back ${ago(startedAt, now)}: the user restored checkpoint ${checkpointId}, which discarded the later changes to ${describeFiles(discarded)}.`,
    sessions.length > 0 && `That includes work by ${sessions.join(', ')}.`,
    `Log statements, finished steps and test results from ${rolledBack.since.slice(0, 16)}Z to ${startedAt.slice(0, 16)}Z may no longer hold.`,
    'Check the files, and do not redo that work unless asked.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** `restores` is oldest first. `briefedAt` is when a returning reader last had a brief. */
export function restoreWarnings(restores: readonly Restore[], now: string, briefedAt = ''): string[] {
  const done = restores.filter(({ status }) => status === 'done');
  const undoneAt = new Map<number | null, string>();
  // Newest first, so that undoing an undo brings the first restore back.
  for (const { id, undoes, startedAt } of done.toReversed()) if (!undoneAt.has(id)) undoneAt.set(undoes, startedAt);
  const warnings = done.flatMap((restore) => {
    const undone = undoneAt.get(restore.id);
    const { imported, sessions, others } = restore.rolledBack;
    // These two take something away only where an agent has worked since their checkpoint, or in other files.
    if ((restore.undoes !== null || imported) && sessions.length === 0 && !others) return [];
    if (undone === undefined) return describeRollback(restore, now);
    if (briefedAt < restore.startedAt || briefedAt > undone) return [];
    return `The user undid the restore of checkpoint ${restore.checkpointId}: the work in ${describeFiles(restore.rolledBack)} is back.`;
  });
  const open = restores.find(({ status }) => status === 'open');
  const unfinished = `A restore of checkpoint ${open?.checkpointId} has not ended, so the files may be half restored. The user must run \`baton recover\` first.`;
  return [...warnings.slice(-RESTORES_NAMED), ...(open ? [unfinished] : [])];
}
