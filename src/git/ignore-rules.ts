import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, homedir, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { IgnoreRules } from '../domain/checkpoint.ts';
import type { Location } from '../domain/location.ts';
import { git, gitEnv, gitFailed, inWorktree, settingFlags, splitRecords, tryGit } from './command.ts';
import { statLive, walkTo } from './live-files.ts';
import { formatRawPaths, onDisk, parseRawPaths, type RawPath } from './raw-path.ts';
import { storeEnv } from './store.ts';

/** A pattern given here outranks the others, so this finds a .gitignore that ignores itself, as caches have. */
const LIST_IGNORE_FILES = ['ls-files', '-z', '--others', '--exclude-standard', '--exclude=!.gitignore', '*.gitignore'];
const READ_SETTINGS = ['config', '-z', '--get-regexp', '^core\\.(excludesfile|ignorecase)$'];

export function isIgnoreFile(path: RawPath): boolean {
  return path === '.gitignore' || path.endsWith('/.gitignore');
}

/** As with Git, a file that cannot be read ignores nothing. */
function readPatterns(file: string | Buffer): string {
  try {
    return readFileSync(file, 'latin1').replace(/^\xef\xbb\xbf/, '');
  } catch {
    return '';
  }
}

function listingEnv({ root, git: repository }: Location, storeDir: string): NodeJS.ProcessEnv {
  return repository ? gitEnv() : { ...gitEnv(), GIT_DIR: storeDir, GIT_WORK_TREE: root };
}

/** Every file that is ignored now. It walks all ignored folders, so it can be slow. */
export async function listIgnored(location: Location, storeDir: string): Promise<RawPath[]> {
  const args = [...inWorktree(location), 'ls-files', '-z', '--others', '--ignored', '--exclude-standard'];
  return parseRawPaths((await git(args, { env: listingEnv(location, storeDir) })).stdout);
}

/** The .gitignore files that Git tracks, as they are on disk. */
export async function readTrackedIgnoreFiles(location: Location): Promise<IgnoreRules['files']> {
  if (!location.git) return [];
  const { stdout } = await git([...inWorktree(location), 'ls-files', '-z', '*.gitignore']);
  return readIgnoreFiles(location.root, stdout);
}

function readIgnoreFiles(root: string, listing: Buffer): IgnoreRules['files'] {
  return parseRawPaths(listing)
    .filter((path) => isIgnoreFile(path) && walkTo(root, path).whole && statLive(root, path)?.isFile())
    .map((path) => [path, readPatterns(onDisk(root, path))]);
}

/** What decides now which files are ignored, apart from the .gitignore files that Git tracks. */
export async function readIgnoreRules(location: Location, storeDir: string): Promise<IgnoreRules> {
  const { root, git: repository } = location;
  const env = listingEnv(location, storeDir);
  const [listing, config] = await Promise.all([
    git([...inWorktree(location), ...LIST_IGNORE_FILES], { env }),
    tryGit([...inWorktree(location), ...READ_SETTINGS], { env }),
  ]);
  const settings = splitRecords(config.stdout.toString()).map((record) => record.split('\n'));
  const setting = (name: string): string[] | undefined => settings.findLast(([key]) => key === `core.${name}`);
  const usersFile =
    setting('excludesfile')?.[1]?.replace(/^~(?=\/)/, homedir()) ??
    join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git/ignore');
  const [, ignoreCase = 'true'] = setting('ignorecase') ?? ['', 'false'];
  return {
    excludes: [resolve(root, usersFile), join(repository?.commonDir ?? storeDir, 'info/exclude')]
      .map(readPatterns)
      .join('\n'),
    ignoreCase: /^(true|yes|on|1)$/i.test(ignoreCase),
    files: readIgnoreFiles(root, listing.stdout),
  };
}

/** Those of the files that the rules ignore. Git is asked, in an empty repository that has nothing but the rules. */
export async function findIgnored(rules: IgnoreRules, paths: readonly RawPath[]): Promise<Set<RawPath>> {
  const root = mkdtempSync(join(tmpdir(), 'baton-'));
  const files = [...rules.files, ['.git/info/exclude', rules.excludes], ['.git/HEAD', 'ref: refs/heads/unused\n']];
  try {
    for (const folder of ['objects', 'refs']) mkdirSync(join(root, '.git', folder), { recursive: true });
    for (const [path = '', text = ''] of files) {
      mkdirSync(onDisk(root, dirname(path)), { recursive: true });
      writeFileSync(onDisk(root, path), text, 'latin1');
    }
    const settings = settingFlags([`core.excludesFile=${devNull}`, `core.ignoreCase=${rules.ignoreCase}`]);
    const { exitCode, stdout, stderr } = await tryGit(
      ['-C', root, ...settings, 'check-ignore', '--no-index', '-z', '--stdin'],
      // The dot keeps a name that begins with a colon from being read as magic.
      {
        env: { ...storeEnv(join(root, '.git')), GIT_FLUSH: '0' },
        input: formatRawPaths(paths.map((path) => `./${path}`)),
      },
    );
    if (exitCode !== 0 && exitCode !== 1) throw gitFailed(stderr);
    return new Set(parseRawPaths(stdout).map((path) => path.slice(2)));
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
