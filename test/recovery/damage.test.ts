import { randomBytes } from 'node:crypto';
import { chmodSync, copyFileSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { openRepo } from '../support/repo.ts';
import { filesIn, read, sql, started } from './support.ts';

function overwrite(path: string, offset: number, length: number) {
  chmodSync(path, 0o600);
  writeFileSync(path, readFileSync(path).fill(0x55, offset, offset + length));
}

const loosePath = (state: string, hash: string) => join(state, 'snapshots/objects', hash.slice(0, 2), hash.slice(2));
const diagnose = (baton, ...flags: string[]) => {
  const { code, stdout } = baton.run('doctor', '-p', 'claude', '--json', ...flags);
  return { code, ...JSON.parse(stdout).state };
};

const LOOSE_DAMAGE: Record<string, (path: string, other: string) => void> = {
  deleted: (path) => rmSync(path),
  overwritten: (path) => overwrite(path, 8, 8),
  emptied: (path) => {
    chmodSync(path, 0o600);
    truncateSync(path);
  },
  'swapped for another': (path, other) => {
    rmSync(path);
    copyFileSync(other, path);
  },
};

describe.each(Object.entries(LOOSE_DAMAGE))('an object that was %s', (_name, spoil) => {
  function damaged() {
    const context = started();
    const { repo, baton, state } = context;
    baton.json('checkpoint', 'create');
    repo.write({ 'deep/draft.txt': 'Only here, and never committed\n', 'deep/other.txt': 'Stays whole\n' });
    baton.json('checkpoint', 'create');
    const [draft, other] = ['draft', 'other'].map((name) => repo.git('hash-object', `deep/${name}.txt`));
    spoil(loosePath(state, draft), loosePath(state, other));
    return context;
  }

  it('is reported with its checkpoints, and does not spoil the next', () => {
    const { repo, baton } = damaged();
    expect(diagnose(baton)).toMatchObject({ code: 1, store: { affected: [2] } });
    repo.write({ 'a.txt': 'two\n' });
    baton.json('checkpoint', 'create');
    expect(diagnose(baton)).toMatchObject({ code: 0, store: { checkpoints: 3, affected: [] } });
  });

  it('does not make a prune lose what is whole', () => {
    const { repo, baton } = damaged();
    repo.write({ 'deep/draft.txt': 'Rewritten\n', 'deep/other.txt': 'Rewritten too\n' });
    const { code, stderr } = baton.run('checkpoint', 'prune', '--yes');
    if (code !== 0) expect(stderr).toMatch(/^baton: .*\n.*doctor.*\n$/);
    expect(diagnose(baton, '--repair').repaired.store.trimmed).toEqual([{ id: 2, lostPaths: ['deep/draft.txt'] }]);
  });

  it('costs its checkpoint only that file', () => {
    const { repo, baton } = damaged();
    repo.write({ 'deep/draft.txt': 'Rewritten\n', 'deep/other.txt': 'Rewritten too\n' });
    expect(baton.run('checkpoint', 'restore', '2', '--yes').stderr).toMatch(
      /^baton: The snapshot store .*\n.*doctor.*\n$/,
    );
    expect(read(repo.root, 'deep/other.txt')).toBe('Rewritten too\n');
    const { code, repaired } = diagnose(baton, '--repair');
    expect([code, repaired.store.trimmed]).toEqual([0, [{ id: 2, lostPaths: ['deep/draft.txt'] }]]);
    baton.json('checkpoint', 'restore', '2', '--yes');
    expect(['draft', 'other'].map((name) => read(repo.root, `deep/${name}.txt`))).toEqual([
      'Rewritten\n',
      'Stays whole\n',
    ]);
  });
});

describe('a pack', () => {
  function packed() {
    const context = started();
    const names = Array.from({ length: 150 }, (_, index) => `many/${index}`);
    context.repo.write(Object.fromEntries(names.map((name) => [name, randomBytes(400)])));
    context.baton.json('checkpoint', 'create');
    const pack = filesIn(join(context.state, 'snapshots/objects')).find((path) => path.endsWith('.pack'));
    chmodSync(pack, 0o600);
    return { ...context, pack, middle: statSync(pack).size >> 1 };
  }

  it.each([
    ['with a hole', ({ pack, middle }) => overwrite(pack, middle, 4), 2],
    ['that was cut', ({ pack, middle }) => truncateSync(pack, middle), 80],
    ['with a damaged index', ({ pack }) => overwrite(pack.replace(/pack$/, 'idx'), 0, 64), 0],
  ])('%s gives up what it still holds', (_name, spoil, mostLost) => {
    const context = packed();
    rmSync(join(context.repo.root, 'many'), { recursive: true });
    spoil(context);
    expect(diagnose(context.baton)).toMatchObject({ code: 1, store: { affected: [1] } });
    const { code, repaired } = diagnose(context.baton, '--repair');
    expect([code, repaired.store.removed]).toEqual([0, []]);
    expect(repaired.store.trimmed[0]?.lostPaths.length ?? 0).toBeLessThanOrEqual(mostLost);
  });

  it('is not relied on by the next checkpoint once it is damaged', () => {
    const { baton, pack, middle } = packed();
    overwrite(pack, middle, 4);
    baton.json('checkpoint', 'create');
    expect(diagnose(baton)).toMatchObject({ code: 0, store: { checkpoints: 2 } });
  });
});

it('gets a deleted store back from Git and the worktree, as far as they go', () => {
  const { repo, baton, state } = started({ 'deep/a.txt': 'one\n' });
  for (const text of ['one\n', 'never committed\n', 'still here\n']) {
    repo.write({ 'deep/a.txt': text });
    baton.json('checkpoint', 'create');
  }
  rmSync(join(state, 'snapshots'), { recursive: true });
  expect(baton.run('doctor').stdout).toMatch(/3 checkpoints cannot be restored in full: 1-3\.\n.*doctor --repair/);
  expect(diagnose(baton, '--repair')).toMatchObject({ code: 0, repaired: { store: { mended: [1, 3], removed: [2] } } });
  baton.json('checkpoint', 'restore', '1', '--yes');
  expect(openRepo(repo.root).git('status', '--short')).toBe('');
});

describe('a damaged database', () => {
  const DECISIONS = 200;
  function filled() {
    const context = started();
    context.baton.json('checkpoint', 'create');
    const flags = Array.from({ length: DECISIONS }, (_, index) => [
      '--add-decision',
      `${index} ${'word '.repeat(100)}`,
    ]);
    context.baton.json('task', 'update', ...flags.flat());
    return { ...context, size: statSync(context.database).size };
  }
  const pageOf = (database: string, table: string) =>
    (sql(database, `SELECT rootpage FROM sqlite_schema WHERE name = '${table}'`)[0].rootpage - 1) * 4096;

  it.each([
    ['cut short', ({ database, size }) => truncateSync(database, size - 8192), DECISIONS - 20],
    ['with a hole in the journal', ({ database, size }) => overwrite(database, size - 10 * 4096, 4096), DECISIONS - 10],
    ['without its tasks', ({ database }) => overwrite(database, pageOf(database, 'tasks'), 4096), DECISIONS],
  ])('%s is refused, then rebuilt from what is left', (_name, spoil, fewestKept) => {
    const context = filled();
    const { baton, database } = context;
    spoil(context);
    const before = readFileSync(database);
    expect(baton.run('task', 'show').stderr).toMatch(/^baton: .*damaged.*\n.*doctor.*\n$/);
    expect(diagnose(baton).code).toBe(1);
    const { code, repaired } = diagnose(baton, '--repair');
    expect(code).toBe(0);
    expect(readFileSync(repaired.database.keptAt).equals(before)).toBe(true);
    expect(baton.json('task', 'show').progress.decisions.length).toBeGreaterThanOrEqual(fewestKept);
    expect(baton.json('checkpoint', 'create').id).toBe(2);
  });

  it('is not taken for a new one when it is empty', () => {
    const { baton, database } = started();
    truncateSync(database);
    expect(baton.run('task', 'start', 'Another').stderr).toMatch(/damaged: the file is empty/);
    expect(diagnose(baton, '--repair')).toMatchObject({ code: 0, repaired: { database: { rows: 0 } } });
    expect(baton.json('task', 'start', 'Another').id).toBe(1);
  });

  it('is not replaced under a process that has it open', () => {
    const { baton, database } = filled();
    overwrite(database, pageOf(database, 'checkpoints'), 4096);
    expect(baton.openProject().name).toBe('project');
    expect(diagnose(baton, '--repair')).toMatchObject({
      code: 1,
      unchecked: expect.stringContaining('has the database open'),
    });
  });
});

it('keeps the snapshots whose rows a repair lost, out of the reach of a prune', () => {
  const { repo, baton, database } = started();
  repo.write({ p: 'precious\n' });
  const { tree } = baton.json('checkpoint', 'create');
  rmSync(join(repo.root, 'p'));
  baton.json('checkpoint', 'create');
  baton.json('checkpoint', 'prune', '--yes');
  truncateSync(database);
  const kept = /files stay in the Git repository (.*) until/.exec(
    baton.run('doctor', '-p', 'claude', '--repair').stdout,
  )?.[1];
  baton.json('task', 'start', 'Another');
  baton.json('checkpoint', 'create');
  baton.json('checkpoint', 'prune', '--yes');
  expect(repo.git(`--git-dir=${kept}`, 'fsck')).toContain(`dangling tree ${tree}`);
  expect(repo.git(`--git-dir=${kept}`, 'show', `${tree}:p`)).toBe('precious');
});
