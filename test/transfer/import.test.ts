import { chmodSync, existsSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createFolder, createRepo, fingerprintGitDir, openRepo } from '../support/repo.ts';
import { cloneOf, contentsOf, machine, twoMachines } from './support.ts';

type Machine = ReturnType<typeof machine>;

const hasState = ({ root }: Machine) => existsSync(join(root, '.git/baton'));
const stateOf = ({ baton, root }: Machine) => [
  baton.json('task', 'show'),
  baton.json('checkpoint', 'list'),
  contentsOf(root),
];
const texts = (entries: { text: string }[]) => entries.map(({ text }) => text);
const refusal = (words: string) => ({ code: 1, stderr: expect.stringContaining(words) });

describe('import', () => {
  it('brings the journal and the exact files, once, and can be undone', () => {
    const { home, away } = twoMachines({ 'a.txt': 'a\n', 'b.txt': 'b\n', file: 'f\n', 'folder/x': 'x\n', run: 'r\n' });
    for (const path of ['b.txt', 'file', 'folder']) rmSync(join(home.root, path), { recursive: true });
    home.write({ 'a.txt': 'one\r\ntwo\n', 'file/in': Buffer.from([0, 255, 10]), '100% ü\n.txt': '' });
    symlinkSync('../outside', join(home.root, 'folder'));
    chmodSync(join(home.root, 'run'), 0o755);
    // macOS refuses a name that is not UTF-8.
    if (process.platform === 'linux') writeFileSync(Buffer.from(`${home.root}/caf\xe9`, 'latin1'), 'latin');
    home.baton.json('task', 'update', '--add-remaining', 'Migrate', '--add-remaining', 'Document');
    home.baton.json('task', 'update', '--add-completed', 'Migrate');
    const file = home.export();
    const [before, gitDir] = [contentsOf(away.root), fingerprintGitDir(away)];

    const preview = away.baton.json('import', file, '--dry-run');
    expect([hasState(away), contentsOf(away.root)]).toEqual([false, before]);
    away.baton.json('task', 'start', 'Shifts every id', '-c', 'Unrelated');
    const result = away.baton.json('import', file);
    expect(result.changes).toEqual(preview.changes);
    expect(contentsOf(away.root)).toEqual(contentsOf(home.root));
    expect(fingerprintGitDir(away)).toEqual(gitDir);
    const [sent, arrived] = [home, away].map(({ baton }) => baton.json('task', 'show'));
    const kept = ({ kind, text, author, createdAt }: Record<string, string>) => [kind, text, author, createdAt];
    expect(arrived.journal.map(kept)).toEqual([...sent.journal.map(kept), expect.arrayContaining(['restore'])]);
    expect(texts(arrived.progress.remaining)).toEqual(['Document']);
    expect(away.brief()).toMatchObject({ warnings: [], text: expect.stringContaining('Keep the API stable') });
    expect(away.brief().text).not.toMatch(/rolled back|restore/i);

    const state = stateOf(away);
    expect(away.baton.run('import', file).stdout).toContain('Nothing new');
    expect(stateOf(away)).toEqual(state);
    away.baton.json('checkpoint', 'restore', String(result.safetyCheckpointId), '--yes');
    expect(contentsOf(away.root)).toEqual(before);
    away.baton.json('import', file);
    expect(contentsOf(away.root)).toEqual(contentsOf(home.root));
  });

  it('follows a newer export, keeps later edits, and ignores an older one', () => {
    const { home, away } = twoMachines();
    home.write({ 'a.txt': 'a1\n', 'b.txt': 'b1\n', 'c.txt': 'c1\n', scratch: 's\n' });
    const first = home.export();
    away.baton.json('import', first);
    away.write({ 'c.txt': 'mine\n' });
    home.write({ 'a.txt': 'a2\n', 'b.txt': 'b\n' });
    rmSync(join(home.root, 'scratch'));
    home.baton.json('task', 'update', '--add-issue', 'Flaky');
    expect(away.baton.json('import', home.export())).toMatchObject({ newEntries: 1, kept: ['c.txt'] });
    expect(away.baton.json('import', first).changes).toEqual([]);
    expect(['a.txt', 'b.txt', 'c.txt'].map(away.read)).toEqual(['a2\n', 'b\n', 'mine\n']);
    expect(existsSync(join(away.root, 'scratch'))).toBe(false);
  });

  it('converges on a round trip after both sides have written', () => {
    const { home, away } = twoMachines();
    home.write({ 'a.txt': 'home\n' });
    home.baton.json('task', 'update', '--add-remaining', 'Migrate');
    away.baton.json('import', home.export());
    away.write({ 'a.txt': 'home, then away\n' });
    away.baton.json('task', 'update', '--add-completed', 'Migrate', '--work', 'Older', '--done-when', 'Older goal');
    home.write({ 'b.txt': 'meanwhile\n' });
    home.baton.json('task', 'update', '--add-decision', 'Hash them', '--work', 'Newer', '--done-when', 'Newer goal');

    home.baton.json('import', away.export());
    away.baton.json('import', home.export());
    home.baton.json('import', away.export());
    expect(home.baton.json('import', away.export())).toMatchObject({ newEntries: 0, changes: [] });
    for (const side of [home, away]) {
      const { progress, doneWhen, journal } = side.baton.json('task', 'show');
      expect([doneWhen, progress.work.text, progress.remaining]).toEqual(['Newer goal', 'Newer', []]);
      expect(texts([...progress.constraints, ...progress.decisions])).toEqual(['Keep the API stable', 'Hash them']);
      expect(texts(journal)).toContain('Older goal');
      expect(['a.txt', 'b.txt'].map(side.read)).toEqual(['home, then away\n', 'meanwhile\n']);
      expect(side.baton.json('task', 'list')).toHaveLength(1);
    }
  });

  it("names the clone's own work and asks, and rolls back nothing else on a later commit", async () => {
    const { home, away } = twoMachines();
    home.write({ 'a.txt': 'theirs\n', 'b.txt': 'theirs\n', notes: 'theirs\n' });
    away.commit('Later', { 'a.txt': 'committed\n', 'c.txt': 'later\n' });
    away.write({ 'b.txt': 'uncommitted\n', 'notes/mine': 'mine\n', 'other.txt': 'mine\n' });
    const [file, before] = [home.export(), contentsOf(away.root)];
    const { code, stderr } = away.baton.run('import', file);
    expect(stderr).toContain('  a.txt (committed)\n  b.txt (uncommitted)\n  notes/mine (uncommitted)\n');
    expect([code, hasState(away), contentsOf(away.root)]).toEqual([1, false, before]);

    const terminal = away.baton.open(['import', file]);
    await terminal.waitFor('[y/N]');
    terminal.type('y\r');
    expect((await terminal.waitForExit()).exitCode).toBe(0);
    expect(['a.txt', 'notes', 'c.txt', 'other.txt'].map(away.read)).toEqual([
      'theirs\n',
      'theirs\n',
      'later\n',
      'mine\n',
    ]);
    expect(away.brief().warnings).toEqual([]);
  });

  it('writes neither over an ignored file nor through a link of the clone', () => {
    const { home, away } = twoMachines();
    const outside = createFolder();
    home.write({ 'local.cfg': 'theirs\n', 'out/x': 'x\n' });
    away.write({ '.git/info/exclude': 'local.cfg\n', 'local.cfg': 'mine\n' });
    symlinkSync(outside, join(away.root, 'out'));
    expect(away.baton.json('import', home.export(), '--yes').blocked).toEqual(['local.cfg']);
    expect([away.read('local.cfg'), away.read('out/x'), readdirSync(outside)]).toEqual(['mine\n', 'x\n', []]);
  });

  it('keeps a secret that was sent on purpose private', () => {
    const { home, away } = twoMachines();
    home.write({ '.env': 'A=1\n' });
    away.baton.json('import', home.export('--include-secrets'));
    expect(statSync(join(away.root, '.env')).mode & 0o777).toBe(0o600);
  });

  it('refuses another repository, and says what to do about a commit that is missing or not checked out', () => {
    const { home, away, origin } = twoMachines();
    const shallow = cloneOf(origin, '--depth=1');
    home.git('switch', '--quiet', '-c', 'feat');
    home.commit('Ahead', { 'd.txt': 'd\n' });
    const file = home.export();
    const stranger = machine(createRepo({ other: 'x\n' }));
    expect(stranger.baton.run('import', file, '--yes')).toMatchObject(refusal('another repository'));
    expect(away.baton.run('import', file, '--yes')).toMatchObject(refusal('git fetch'));
    expect(shallow.baton.run('import', file)).toMatchObject(refusal('git fetch'));
    home.git('push', '--quiet', 'origin', 'feat');
    away.git('fetch', '--quiet');
    expect(away.baton.run('import', file)).toMatchObject(refusal('HEAD does not contain'));
    expect([stranger, away].map(hasState)).toEqual([false, false]);
    away.git('switch', '--quiet', 'feat');
    away.baton.json('import', file);
    expect(away.brief().warnings).toEqual([]);
  });

  it('carries only real edits between clones that convert line endings', () => {
    const { home, away } = twoMachines(undefined, '--config', 'core.autocrlf=true');
    home.write({ 'a.txt': 'edited\r\n' });
    expect(away.baton.json('import', home.export()).changes).toEqual([{ path: 'a.txt', kind: 'modified' }]);
    expect(contentsOf(away.root)).toEqual(contentsOf(home.root));
  });

  it.each([
    ['a plain folder', () => openRepo(createFolder())],
    ['a repository without a commit', () => createRepo()],
  ])('works in %s', (_name, create) => {
    const [home, away] = [machine(create()), machine(create())];
    home.baton.json('task', 'start', 'Sketch');
    home.write({ 'a.txt': 'a\n', 'src/b.txt': 'b\n' });
    away.baton.json('import', home.export());
    expect(away.brief()).toMatchObject({ warnings: [], text: expect.not.stringContaining('deleted a.txt') });
    rmSync(join(home.root, 'a.txt'));
    const file = home.export();
    away.baton.json('import', file);
    expect(contentsOf(away.root)).toEqual(contentsOf(home.root));
    expect(machine(createRepo({ x: 'x' })).baton.run('import', file)).toMatchObject(refusal('rests on no commit'));
  });
});

it('names the imported files in its undo hint', () => {
  const { home, away } = twoMachines();
  home.write({ 'a.txt': 'edited\n' });
  expect(away.baton.run('import', home.export()).stdout).toContain('`baton checkpoint restore 2 a.txt` puts');
});
