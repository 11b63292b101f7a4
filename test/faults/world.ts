import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import Sqlite from 'better-sqlite3';
import which from 'which';
import { shellLine } from '../../src/domain/text.ts';

export const BATON = join(import.meta.dirname, '../../bin/baton.cjs');
const STAND_IN = join(import.meta.dirname, '../support/stand-in.cjs');

export type Files = Record<string, string>;

/** What baton has acknowledged, and so must never lose. */
interface Ledger {
  entries: string[];
  checkpoints: { id: number; tree: string; files: Files }[];
}

function blobHash(text: string): string {
  return createHash('sha1')
    .update(`blob ${Buffer.byteLength(text)}\0${text}`)
    .digest('hex');
}

/** A user with one repository and a stand-in for Codex, in a temporary folder. */
export class World {
  readonly base = realpathSync(mkdtempSync(join(tmpdir(), 'baton-faults-')));
  readonly home = join(this.base, 'home');
  readonly root = join(this.home, 'shop');
  readonly state = join(this.root, '.git/baton');
  readonly env = { HOME: this.home, PATH: join(this.base, 'bin'), STAND_IN_RECORD: join(this.home, 'launches') };
  ledger: Ledger = { entries: [], checkpoints: [] };
  #versions = 0;

  constructor() {
    for (const folder of [this.root, this.env.PATH]) mkdirSync(folder, { recursive: true });
    for (const name of ['git', 'ps', 'sh', 'stty']) symlinkSync(which.sync(name), join(this.env.PATH, name));
    const script = `#!/bin/sh\nexec ${shellLine([process.execPath, STAND_IN, 'codex'])} "$@"\n`;
    writeFileSync(join(this.env.PATH, 'codex'), script, { mode: 0o755 });
    this.git('init', '--quiet', '--template=', '--initial-branch=main');
    this.edit();
    this.git('add', '.');
    this.git('-c', 'user.name=Ada', '-c', 'user.email=ada@example.com', 'commit', '--quiet', '-m', 'Start');
    this.baton('task', 'start', 'Survive');
  }

  git(...args: string[]): string {
    return execFileSync('git', args, { cwd: this.root, env: this.env, encoding: 'utf8' });
  }

  /** Runs a command that must succeed, and returns its JSON. */
  baton(...args: string[]) {
    const { status, stdout, stderr } = spawnSync(process.execPath, [BATON, ...args, '--json'], {
      cwd: this.root,
      env: this.env,
      encoding: 'utf8',
    });
    assert.equal(status, 0, `baton ${args.join(' ')} failed: ${stderr || stdout}`);
    return JSON.parse(stdout);
  }

  /** Asks SQLite itself, so that a fault in baton's reads cannot hide one in its writes. */
  rows(sql: string, file = 'state.db') {
    const db = new Sqlite(join(this.state, file), { fileMustExist: true });
    try {
      return db.prepare(sql).all();
    } finally {
      db.close();
    }
  }

  /** A text that was never used before. */
  token(): string {
    return `Note ${++this.#versions}.`;
  }

  /** Replaces the files with a new version: some change, some come and go, and a file and a folder trade places. */
  edit(): Files {
    const version = ++this.#versions;
    const turned = existsSync(join(this.root, 'turns/inside'));
    for (const name of readdirSync(this.root)) if (name !== '.git') rmSync(join(this.root, name), { recursive: true });
    for (const path of ['a.txt', 'src/deep/b.txt', `new-${version}/c.txt`, turned ? 'turns' : 'turns/inside']) {
      mkdirSync(dirname(join(this.root, path)), { recursive: true });
      writeFileSync(join(this.root, path), `${path}, version ${version}\n`.repeat(200));
    }
    return this.files();
  }

  /** The hash of each file in the worktree. */
  files(): Files {
    const paths = readdirSync(this.root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(this.root, join(entry.parentPath, entry.name)))
      .filter((path) => !path.startsWith('.git/'));
    return Object.fromEntries(paths.map((path) => [path, blobHash(readFileSync(join(this.root, path), 'utf8'))]));
  }

  /** The hash of each file in a snapshot. */
  filesOf(tree: string): Files {
    const listing = this.git(`--git-dir=${join(this.state, 'snapshots')}`, 'ls-tree', '-r', tree);
    return Object.fromEntries([...listing.matchAll(/ (\w+)\t(.*)/g)].map(([, hash, path]) => [path, hash]));
  }

  checkpoint() {
    const { id, tree } = this.baton('checkpoint', 'create');
    const acknowledged = { id, tree, files: this.files() };
    this.ledger.checkpoints.push(acknowledged);
    return acknowledged;
  }

  /** `doctor` reads every snapshot against its hashes, so a checkpoint that still has its tree still has its files. */
  assertSound(): void {
    const { damage, unchecked } = this.baton('doctor', '--provider', 'claude').state;
    assert.deepEqual({ damage, unchecked }, { damage: [], unchecked: null });
    if (this.ledger.entries.length + this.ledger.checkpoints.length === 0) return;
    const texts = this.rows('SELECT text FROM entries').map(({ text }) => text);
    for (const entry of this.ledger.entries) {
      assert.equal(
        texts.filter((text) => text === entry).length,
        1,
        `An acknowledged entry is lost or doubled: ${entry}`,
      );
    }
    const trees = new Map(this.rows('SELECT id, tree FROM checkpoints').map(({ id, tree }) => [id, tree]));
    for (const { id, tree } of this.ledger.checkpoints)
      assert.equal(trees.get(id), tree, `Acknowledged checkpoint ${id} is lost`);
  }

  /** Returns a function that puts everything back as it is now. */
  mark(): () => void {
    const [saved, ledger] = [join(this.base, 'saved'), structuredClone(this.ledger)];
    const copy = (from: string, to: string) => {
      rmSync(to, { recursive: true, force: true, maxRetries: 10 });
      execFileSync('cp', ['-Rp', from, to]);
    };
    copy(this.home, saved);
    return () => {
      copy(saved, this.home);
      this.ledger = structuredClone(ledger);
    };
  }

  remove(): void {
    rmSync(this.base, { recursive: true, force: true, maxRetries: 10 });
  }
}
