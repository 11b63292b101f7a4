import { clip } from '../text.ts';
import { badExport, type ParcelFile } from './parcel.ts';

const MAX_PATH_BYTES = 4000;
const MAX_NAME_BYTES = 255;
const MAX_DEPTH = 100;
/** macOS ignores these characters in a name. */
const IGNORABLE = /[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]/g;
/** A Windows drive also answers to the short name, and ignores trailing dots, spaces and stream names. */
const GIT_FOLDER = /(?:^|[/\\])(?:\.git|git~1)[. ]*(?:$|[/\\:])/;

const readable = (path: string): string => Buffer.from(path, 'latin1').toString();

/** The same for any two paths that a case-insensitive file system takes for one. */
function folded(path: string): string {
  return readable(path).replace(IGNORABLE, '').normalize('NFD').toUpperCase().toLowerCase();
}

/** Nearest first. */
export function parentsOf(path: string): string[] {
  const parents: string[] = [];
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) parents.push(path.slice(0, end));
  return parents;
}

export function findPathProblem(path: string): string | undefined {
  const names = path.split('/');
  if (path.startsWith('/') || names.includes('..')) return 'leaves the worktree';
  if (path.length > MAX_PATH_BYTES || names.some((name) => name.length > MAX_NAME_BYTES)) return 'is too long';
  if (names.length > MAX_DEPTH) return 'is too deep';
  if (path.includes('\0') || names.includes('') || names.includes('.')) return 'is malformed';
  return GIT_FOLDER.test(folded(path)) ? 'is under .git' : undefined;
}

function refuse(path: string, problem: string): never {
  const hint = 'baton writes no such export: do not trust this file.';
  throw badExport(`holds a path that ${problem}: ${clip(readable(path), 200)}`, hint);
}

/** A path that lies under one of the barriers. Once sorted, whatever is under a path follows it directly. */
function findNested(
  files: readonly ParcelFile[],
  spell: (path: string) => string,
  isBarrier: (file: ParcelFile) => boolean,
): string | undefined {
  const sorted = files.map((file) => ({ file, key: `${spell(file.path)}/` })).sort((a, b) => (a.key < b.key ? -1 : 1));
  let barrier: string | undefined;
  for (const { file, key } of sorted) {
    if (barrier && key !== barrier && key.startsWith(barrier)) return file.path;
    if (isBarrier(file)) barrier = key;
  }
  return undefined;
}

export function requireSafePaths(files: readonly ParcelFile[]): void {
  const seen = new Set<string>();
  for (const { path, mode, content } of files) {
    const problem = findPathProblem(path) ?? (seen.has(path) && 'appears twice');
    if (problem) refuse(path, problem);
    if (mode === 'link' && (content.length === 0 || content.length > MAX_PATH_BYTES || content.includes(0))) {
      refuse(path, 'is a link without a valid target');
    }
    seen.add(path);
  }
  // Deletions may lie under a file or link: that is a folder which became one.
  const present = files.filter(({ mode }) => mode !== 'deleted');
  const throughLink = findNested(present, folded, ({ mode }) => mode === 'link');
  if (throughLink) refuse(throughLink, 'goes through one of its links');
  const throughFile = findNested(present, String, () => true);
  if (throughFile) refuse(throughFile, 'goes through one of its files');
}
