import { existsSync, mkdirSync, readdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { updateTask } from '../../src/core/tasks/update.ts';
import { addWorktree, createFolder, createRepo, fingerprintGitDir, openRepo, writeFiles } from '../support/repo.ts';
import { createSandbox } from '../support/sandbox.ts';

it('creates nothing by looking', () => {
  const repo = createRepo({ 'a.txt': 'a\n' });
  const baton = createSandbox(repo.root);
  for (const list of ['task', 'session', 'handoff', 'checkpoint']) expect(baton.json(list, 'list')).toEqual([]);
  expect(baton.run().stdout).toContain('No task is active');
  expect(baton.run('checkpoint', 'create').code).toBe(1);
  expect(baton.run('doctor').code).toBe(0);
  expect(existsSync(join(repo.root, '.git/baton'))).toBe(false);
  expect(readdirSync(baton.home)).toEqual(['bin']);
});

it("keeps its state owner-only, and leaves the repository's own files as they were", () => {
  const repo = createRepo({ 'a.txt': 'a\n' }, `it's a "path" 漢字`);
  repo.write({ 'a.txt': 'changed\n', 'new.txt': 'new\n' });
  const before = fingerprintGitDir(repo);
  const baton = createSandbox(repo.root);
  baton.json('task', 'start', 'T');
  baton.json('checkpoint', 'create');
  repo.write({ 'new.txt': 'newer\n' });
  baton.json('checkpoint', 'create', '-d', 'Chosen');
  expect(baton.json('checkpoint', 'latest')).toMatchObject({
    changes: [{ path: 'new.txt', kind: 'modified' }],
    entries: [{ text: 'Chosen' }],
  });
  expect(baton.json('status').repo.changes).toHaveLength(2);
  expect(fingerprintGitDir(repo)).toEqual(before);
  expect(statSync(join(repo.root, '.git/baton')).mode & 0o077).toBe(0);
});

it('shares tasks between worktrees, each with its own active one', () => {
  const repo = createRepo({ 'a.txt': 'a\n' });
  const linked = addWorktree(repo, 'side').root;
  const baton = createSandbox(repo.root);
  baton.json('task', 'start', 'Main work');
  expect(baton.json('-C', linked, 'status').task).toBeNull();
  baton.json('-C', linked, 'task', 'start', 'Side work');
  expect(baton.json('task', 'list')).toMatchObject([{ title: 'Main work', active: true }, { active: false }]);
});

it("does not give a removed worktree's task to a new one of the same name", () => {
  const repo = createRepo({ 'a.txt': 'a\n' });
  const baton = createSandbox(repo.root);
  const old = addWorktree(repo, 'side').root;
  baton.json('-C', old, 'task', 'start', 'Side work');
  repo.git('worktree', 'remove', old);
  expect(baton.json('-C', addWorktree(repo, 'side', 'again').root, 'status').task).toBeNull();
});

it('moves with the repository', () => {
  const { root } = createRepo({ 'a.txt': 'a\n' });
  createSandbox(root).json('task', 'start', 'T');
  renameSync(root, `${root}-moved`);
  expect(createSandbox(`${root}-moved`).json('run', 'claude', '--dry-run').cwd).toBe(`${root}-moved`);
});

it('briefs on the commits since the task began, even from before the first', () => {
  const repo = createRepo();
  const baton = createSandbox(repo.root);
  baton.json('task', 'start', 'T');
  baton.json('checkpoint', 'create');
  expect(baton.run('handoff', 'preview').stdout).toContain('no commit yet');
  repo.commit('Add the schema', { 'schema.sql': '' });
  expect(baton.run('handoff', 'preview').stdout).toMatch(/Add the schema[\s\S]*added: schema.sql/);
});

describe('a plain folder', () => {
  function plain() {
    const root = createFolder({ 'sub/a.txt': 'a\n' });
    const baton = createSandbox(root);
    baton.json('task', 'start', 'T');
    baton.json('checkpoint', 'create');
    return { root, baton };
  }

  it('gets no file from baton, and is briefed from its checkpoints', () => {
    const { root, baton } = plain();
    writeFiles(root, { 'sub/a.txt': 'b\n' });
    baton.json('-C', 'sub', 'checkpoint', 'create');
    expect(readdirSync(root)).toEqual(['sub']);
    expect(baton.run('handoff', 'preview').stdout).toContain('modified: sub/a.txt');
  });

  it('tells a provider of changes since the last checkpoint', async () => {
    const { root, baton } = plain();
    writeFiles(root, { 'late.txt': '' });
    expect((await baton.launch(['switch', 'codex'])).launch.contexts[0]).toContain('added: late.txt');
  });

  it('keeps its tasks after a git init further up', () => {
    const { root, baton } = plain();
    openRepo(join(root, '..')).git('init', '--quiet');
    expect(baton.json('task', 'show').title).toBe('T');
  });

  it('takes its state along after git init, once nobody has it open', () => {
    const { root, baton } = plain();
    const other = baton.openProject();
    updateTask(other, { notes: ['Before'] });
    openRepo(root).git('init', '--quiet');
    baton.json('task', 'update', '--add-note', 'While open');
    updateTask(other, { notes: ['From the other'] });
    expect(existsSync(join(root, '.git/baton'))).toBe(false);
    other.close();

    writeFiles(root, { 'b.txt': 'b\n' });
    baton.json('checkpoint', 'create');
    expect(baton.json('doctor').state).toMatchObject({ dir: join(root, '.git/baton'), damage: [] });
    expect(baton.json('task', 'show').journal).toHaveLength(3);
    expect(baton.json('checkpoint', 'latest').changes).toEqual([{ path: 'b.txt', kind: 'added' }]);
    expect(readdirSync(join(baton.home, '.local/state/baton/folders'))).toEqual([]);
  });
});

describe('refusals', () => {
  it('takes neither the home folder nor / for a project', () => {
    const baton = createSandbox(createFolder());
    for (const dir of [baton.home, '/'])
      expect(baton.run('-C', dir, 'task', 'start', 'T').stderr).toContain('too wide');
    expect(baton.run('-C', 'missing', 'status').stderr).toContain('not a folder');
    expect(baton.run('-C', baton.home, 'doctor').code).toBe(0);
  });

  it('leaves a newer schema untouched', () => {
    const { root } = createRepo();
    const baton = createSandbox(root);
    baton.json('init');
    const db = new Sqlite(join(root, '.git/baton/state.db'));
    db.pragma('user_version = 999');
    expect(baton.run('task', 'start', 'T')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Upgrade baton'),
    });
    expect(db.prepare('SELECT count(*) FROM tasks').pluck().get()).toBe(0);
    db.close();
  });

  it('reports a damaged database without a stack trace', () => {
    const { root } = createRepo();
    const baton = createSandbox(root);
    baton.json('init');
    writeFileSync(join(root, '.git/baton/state.db'), 'not a database'.repeat(100));
    expect(baton.run('status').stderr).toMatch(/^baton: .*damaged.*\n.*doctor.*\n$/);
    expect(baton.run('doctor').code).toBe(1);
  });

  it('works without Git installed, but for checkpoints', () => {
    const baton = createSandbox(createRepo({ 'a.txt': 'a\n' }).root, { programs: [] });
    baton.json('task', 'start', 'T');
    expect(baton.run('status').stdout).toContain('Git state unknown');
    expect(baton.run('handoff', 'preview').stdout).toContain("Git's state is unknown");
    expect(baton.run('checkpoint', 'create').stderr).toMatch(/^baton: .*Git.*\n {2}.+\n$/i);
  });

  it('opens no dashboard without a terminal', () => {
    expect(createSandbox(createFolder()).run('tui')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('terminal'),
    });
  });
});

describe('settings', () => {
  function withConfig(config: string, repoFiles = {}) {
    const baton = createSandbox(createRepo({ 'a.txt': '', ...repoFiles }).root);
    mkdirSync(join(baton.home, '.config/baton'), { recursive: true });
    writeFileSync(join(baton.home, '.config/baton/config.yml'), config);
    baton.json('task', 'start', 'T');
    return baton;
  }
  const CONFIG = 'providers:\n  Claude:\n    args: [--model, opus]\n    env:\n      MY_KEY: hunter2\n';

  it.each([
    ['plain', CONFIG],
    ['with a BOM, CRLF and blank lines', `\ufeff\r\n${CONFIG.replaceAll('\n', '\r\n\r\n')}`],
  ])("passes the user's arguments and environment on, %s", async (_name, config) => {
    const baton = withConfig(config);
    expect(baton.run('run', 'claude', '--dry-run').stdout).not.toContain('hunter2');
    const { launch } = await baton.launch(['run', 'claude', '--', '--verbose']);
    expect(launch.args.slice(-3)).toEqual(['--model', 'opus', '--verbose']);
    expect(launch.env.MY_KEY).toBe('hunter2');
  });

  it('keeps arguments as they were typed', () => {
    const { argv } = withConfig('providers:\n  codex:\n    env:\n    args: [1.10, 007]\n').json(
      'run',
      'codex',
      '--dry-run',
    );
    expect(argv.slice(-2)).toEqual(['1.10', '007']);
  });

  it('does not let a repository choose what runs', () => {
    const { argv, notices } = withConfig('', { '.baton.yml': CONFIG }).json('run', 'claude', '--dry-run');
    expect(argv).not.toContain('opus');
    expect(notices).toEqual([expect.stringContaining('only your own config.yml')]);
  });

  it.each([
    ['providers:\n  claud:\n    args: [x]\n', /no provider named "claud"/],
    ['provider: codex\nproviders: [oops\n', /config.yml, line 3/],
    ['providers:\n  claude:\n    args: --model opus\n', /line 3: providers.claude.args/],
  ])('names the line of a mistake', (config, message) => {
    expect(withConfig(config).run('run', 'claude', '--dry-run').stderr).toMatch(message);
  });
});
