import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';
import { gitEnv } from './command.ts';

/** What a plain folder's snapshots leave out, unless a .gitignore takes it back with `!`. */
const DEFAULT_IGNORES = [
  'node_modules/',
  '.venv/',
  'venv/',
  '__pycache__/',
  '.mypy_cache/',
  '.pytest_cache/',
  '.tox/',
  '.gradle/',
  '.next/',
  '.cache/',
  'target/',
  'dist/',
  'coverage/',
  '.hg/',
  '.svn/',
  '.DS_Store',
];

const STORE_FOLDERS = ['objects', 'refs', 'info', 'indexes', 'scratch'];

const STORE_FILES = {
  HEAD: ['ref: refs/heads/unused'],
  config: [
    '[core]',
    'repositoryFormatVersion = 0',
    'bare = true',
    // These would refuse names that are only special on other file systems.
    'protectNTFS = false',
    'protectHFS = false',
    'quotePath = false',
    // No ref holds the snapshots, so a gc would delete them.
    '[gc]',
    'auto = 0',
    'pruneExpire = never',
    '[index]',
    'version = 4',
  ],
  // This outranks every .gitattributes, so that bytes are stored as they are.
  'info/attributes': ['* -text -filter -ident -working-tree-encoding !eol !diff'],
  'info/exclude': DEFAULT_IGNORES,
};

/** Creates the bare repository that holds snapshots. It is built aside and renamed, so it is whole or absent. */
export function ensureStore(storeDir: string): void {
  const exists = (): boolean => existsSync(join(storeDir, 'HEAD'));
  if (exists()) return;
  mkdirSync(dirname(storeDir), { recursive: true, mode: 0o700 });
  const draft = mkdtempSync(`${storeDir}-draft-`);
  try {
    for (const folder of STORE_FOLDERS) mkdirSync(join(draft, folder));
    for (const [name, lines] of Object.entries(STORE_FILES)) {
      writeFileSync(join(draft, name), `${lines.join('\n')}\n`, { flush: true });
    }
    renameSync(draft, storeDir);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    // Another process may have got there first.
    if (!exists()) throw error;
  }
}

/** The environment in which Git works on the store and sees none of the user's settings. */
export function storeEnv(storeDir: string): NodeJS.ProcessEnv {
  return {
    ...gitEnv(),
    GIT_DIR: storeDir,
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CONFIG_COUNT: undefined,
    GIT_CONFIG_PARAMETERS: undefined,
    // Otherwise glibc hands zlib's memory back to the system after every file, which doubles a first snapshot's time.
    MALLOC_TRIM_THRESHOLD_: String(4 * 1024 * 1024),
  };
}

/** The store's folder, or a glance, which sees the live tree beside all that the store holds. */
export type Store = string | { env: NodeJS.ProcessEnv };

export function envOf(store: Store): NodeJS.ProcessEnv {
  return typeof store === 'string' ? storeEnv(store) : store.env;
}
