import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { fromNow, GOAL, KEY, unwatchedRepo } from '../support/conversation.ts';
import { createRepo, writeFiles } from '../support/repo.ts';

const undated = (brief: string) => brief.replace(/made at \S+/, '');

describe.each([
  ['claude', 'codex'],
  ['codex', 'claude'],
] as const)('from %s to %s', (from, to) => {
  it('previews without writing, then adopts and delivers that same brief', async () => {
    const { repo, baton, log, preview } = unwatchedRepo();
    log(from, { startedAt: fromNow(-600) })
      .user('An older matter')
      .agent('Done.')
      .save();
    const latest = log(from)
      .user(GOAL)
      .agent('On it.')
      .user('The mobile clients cannot be changed at all.')
      .limit(fromNow(3600))
      .save();
    const previewed = preview(to);
    expect(baton.run('switch', to, '--dry-run').stdout).toContain('would make task #1');
    expect(existsSync(join(repo.root, '.git/baton'))).toBe(false);

    const { screen, launch } = await baton.launch(['switch', to]);
    expect(screen).toMatch(new RegExp(`Made task #1 from .* ${latest.id.slice(0, 13)} .*${GOAL}`));
    expect(undated(launch.contexts[0])).toBe(undated(previewed));
    expect(previewed).toMatch(/hit its usage limit[\s\S]*mobile clients/);
    expect(baton.json('task', 'show').objective).toBe(GOAL);
    expect(baton.json('handoff', 'list')).toMatchObject([{ fromProvider: from, toProvider: to, status: 'delivered' }]);
  });
});

it('stores nothing of a log but the first request, and no key', async () => {
  const { repo, baton, log } = unwatchedRepo();
  log()
    .user(`${GOAL}, with ${KEY}`)
    .user('PRIVATE-REMARK stays in the log')
    .run(`KEY=${KEY} npm test`, 1, `FAIL with ${KEY}`)
    .save();
  const { launch } = await baton.launch(['switch', 'codex']);
  const outputs = [
    launch.contexts[0],
    baton.run('session', 'search', 'with').stdout,
    baton.run('session', 'show', '1', '--transcript').stdout,
    baton.run('session', 'list', '--json').stdout,
  ];
  for (const output of outputs) expect(output).toContain('[secret]');
  expect(baton.json('session', 'search', KEY.slice(14, 30))).toEqual([]);
  const state = join(repo.root, '.git/baton');
  const stored = readdirSync(state, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'))
    .join('');
  expect(stored).toContain(GOAL);
  expect(stored).not.toContain('PRIVATE-REMARK');
  expect(stored + outputs.join('')).not.toContain(KEY.slice(14, 30));
});

it("counts the conversation's commits as the task's", () => {
  const { repo, log, preview } = unwatchedRepo();
  repo.git('commit', '--allow-empty', '-m', 'Made in the conversation');
  log('claude', { startedAt: fromNow(-30) })
    .user(GOAL)
    .at(fromNow(5))
    .agent('Committed.')
    .save();
  expect(preview()).toContain('Made in the conversation');
  expect(preview()).not.toContain('Warning');
});

it('takes neither a nested worktree nor a neighbour for this one', () => {
  const { repo, baton, log } = unwatchedRepo();
  repo.git('worktree', 'add', '--quiet', 'nested');
  for (const cwd of [join(repo.root, 'src'), `${repo.root}-src`]) mkdirSync(cwd);
  for (const cwd of ['/nested', '/src', '-src'])
    log('claude', { cwd: repo.root + cwd })
      .user(`Work in ${cwd}`)
      .save();
  expect(baton.json('session', 'list').map(({ title }) => title)).toEqual(['Work in /src']);
});

it('lists native conversations beside sessions, and resumes one by its id', async () => {
  const { baton, log } = unwatchedRepo();
  const older = log('codex', { startedAt: fromNow(-600) })
    .user('An older matter')
    .save();
  log().user(GOAL).save();
  baton.json('session', 'adopt');
  const rows = baton.json('session', 'list');
  expect(rows).toMatchObject([
    { id: 1, status: 'adopted', title: GOAL },
    { status: 'native', nativeId: older.id },
  ]);
  expect(baton.run('session', 'adopt', rows[1].id).stderr).toContain('--attach or --new-task');
  expect((await baton.launch(['resume', '--session', rows[1].id])).launch).toMatchObject({
    resumed: true,
    id: older.id,
  });
  expect(baton.json('task', 'show').title).toBe('An older matter');
});

it('does not bring a conversation back after its task was closed', () => {
  const { baton, log } = unwatchedRepo();
  log('claude', { startedAt: fromNow(-60) })
    .user(GOAL)
    .save();
  baton.json('task', 'start', 'Something else');
  baton.json('task', 'complete');
  expect(baton.run('switch', 'codex', '--dry-run').stderr).toContain('No task is active');
});

describe('a newer conversation outside the active task', () => {
  async function answer(key: string) {
    const { baton, log } = unwatchedRepo();
    baton.json('task', 'start', 'The first task');
    const outside = log('claude', { startedAt: fromNow(1) })
      .user(GOAL)
      .save();
    expect(baton.run('handoff', 'preview').stderr).toContain('--outside attach');
    const terminal = baton.open(['switch', 'codex'], [], { columns: 200 });
    await terminal.waitFor(new RegExp(`${GOAL}[\\s\\S]*Enter alone`));
    terminal.type(`${key}\r`);
    const { exitCode } = await terminal.waitForExit();
    return { baton, outside, exitCode, brief: baton.launches()[0]?.contexts[0] };
  }

  it('is attached', async () => {
    const { baton, brief } = await answer('a');
    expect(brief).toMatch(new RegExp(`task 1: The first task[\\s\\S]*${GOAL}`));
    expect(baton.json('task', 'list')).toHaveLength(1);
  });

  it('becomes a new task', async () => {
    expect((await answer('N')).brief).toContain(`task 2: ${GOAL}`);
  });

  it('is ignored, for good', async () => {
    const { baton, outside, brief } = await answer('i');
    expect(brief).not.toContain(GOAL);
    outside.at(fromNow(60)).user('More').save();
    expect((await baton.launch(['switch', 'codex'])).code).toBe(0);
  });

  it('starts nothing without an answer', async () => {
    expect(await answer('')).toMatchObject({ exitCode: 1, brief: undefined });
  });
});

it('ends an agent of another baton only when told to, and waits for its checkpoint', async () => {
  const { baton } = unwatchedRepo();
  baton.json('task', 'start', GOAL);
  const first = baton.open(['run', 'claude'], [{ write: 'new.ts' }, { wait: true }]);
  await first.waitFor('claude is waiting');
  expect((await baton.launch(['switch', 'codex'])).screen).toContain('--end-agent');
  expect((await baton.launch(['switch', 'codex', '--end-agent'])).code).toBe(0);
  await first.waitForExit();
  expect(baton.json('checkpoint', 'list').map(({ kind }) => kind)).toEqual(['exit', 'start', 'exit', 'start']);
});

it('refuses a conversation of another repository', () => {
  const { baton, log } = unwatchedRepo();
  const { id } = log('claude', { cwd: createRepo({ 'x.ts': '' }).root })
    .user(GOAL)
    .save();
  for (const args of [
    ['session', 'adopt', id],
    ['resume', '--session', id, '--dry-run'],
  ]) {
    expect(baton.run(...args)).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('not this project'),
    });
  }
});

it('reads no log when the settings say so, whatever the repository says', () => {
  const { repo, baton, log, preview } = unwatchedRepo();
  log().user(GOAL).user('PRIVATE-REMARK stays in the log').save();
  baton.json('session', 'adopt');
  writeFiles(baton.home, { '.config/baton/config.yml': 'read_logs: False\n' });
  repo.write({ '.baton.yml': 'read_logs: true\n' });
  expect(preview()).not.toContain('PRIVATE-REMARK');
  expect(baton.run('session', 'search', 'PRIVATE').stderr).toContain('switched off');
});

it('names the recent conversations that it leaves out', async () => {
  const { baton, log } = unwatchedRepo();
  const earlier = log('claude', { startedAt: fromNow(-600) })
    .user(GOAL)
    .save();
  baton.json('task', 'start', 'Rotation');
  const hint = `baton session adopt ${earlier.id.slice(0, 13)} --attach`;
  expect(baton.run('handoff', 'preview').stderr).toContain(hint);
  expect((await baton.launch(['switch', 'codex'])).screen).toContain(hint);
});

it('warns of an unrecognised log on first use', () => {
  const { baton, log } = unwatchedRepo();
  writeFileSync(log().user(GOAL).save().path, '{"kind":"from a later version"}\n'.repeat(5));
  for (const args of [
    ['switch', 'codex'],
    ['session', 'list'],
  ])
    expect(baton.run(...args).stderr).toContain('was recognised');
});
