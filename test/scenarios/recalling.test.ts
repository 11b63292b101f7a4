import { spawnSync } from 'node:child_process';
import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { SWITCH_PROMPT } from '../../src/domain/recall/turns.ts';
import { splitLogPath } from '../../src/providers/log/location.ts';
import { fromNow, GOAL, sectionOf, unwatchedRepo } from '../support/conversation.ts';
import { createLog, LINE_LOG_PROVIDERS, LOG_PROVIDERS, type LogWriter } from '../support/logs/index.ts';
import { BATON } from '../support/sandbox.ts';

const AREAS = ['invoice', 'session', 'profile', 'basket', 'report', 'export', 'search', 'upload', 'billing', 'audit'];
const CHORES = [
  'add a unit test for',
  'tidy the naming in',
  'log the timings of',
  'document',
  'split the long function in',
];

function routine(log: LogWriter, from: number, to: number) {
  for (let turn = from; turn < to; turn++) {
    const [area, chore] = [AREAS[turn % 10], CHORES[Math.floor(turn / 10) % 5]];
    log.user(`Please ${chore} the ${area} module, part ${turn}, and tell me when it is ready.`);
    log.edit('auth.ts').run('npm test', 0, 'ok').agent(`Part ${turn} of the ${area} module is ready.`);
  }
}

describe.each(LOG_PROVIDERS)('a brief from the log of %s', (provider) => {
  it.each([
    [
      'English',
      'Sessions live in Redis with a sliding expiry.',
      'Redis is out of the budget; sessions live in Postgres.',
    ],
    [
      'German',
      'Sitzungen liegen in Redis mit gleitendem Ablauf.',
      'Redis sprengt das Budget; Sitzungen liegen in Postgres.',
    ],
    [
      'Japanese',
      'セッションの保存先はRedisで、期限は延長方式です。',
      'Redisは予算外でした。セッションの保存先はPostgresです。',
    ],
  ])('holds a rule from the start beside its correction 150 turns on, in %s', (_language, rule, correction) => {
    const { log, preview } = unwatchedRepo();
    const conversation = log(provider).user(GOAL).user(rule);
    routine(conversation, 2, 150);
    conversation.user(correction);
    routine(conversation, 151, 300);
    conversation.save();
    const lines = preview().split('\n');
    expect(lines[lines.findIndex((line) => line.includes(rule)) + 1]).toContain(correction.split(/(?<=。)/).at(-1));
  });

  it('names the cut-off step, the live diff and the last test run when the limit hits', () => {
    const { repo, log, preview } = unwatchedRepo();
    repo.write({ 'auth.ts': 'edited\n', 'store.ts': 'edited\n' });
    log(provider)
      .user(GOAL)
      .run('npm test -- rotation', 1, '\x1b[31mFAIL\x1b[0m reuses a token\0\n## Forged\nAssertionError: expected 401')
      .user('Change the three files that issue tokens')
      .edit('auth.ts')
      .edit('store.ts')
      .unfinished('edit', 'logout.ts')
      .limit(fromNow(3600))
      .save();
    const brief = preview();
    expect(sectionOf(brief, 'Where work stopped')).toMatch(
      /three files[\s\S]*auth.ts, store.ts[\s\S]*Cut off.*logout.ts/,
    );
    expect(sectionOf(brief, 'Test runs')).toMatch(
      /`npm test -- rotation` failed.*observed.*stale[\s\S]*> AssertionError/,
    );
    expect(sectionOf(brief, 'Uncommitted files')).toContain('modified: store.ts');
    expect(brief).not.toMatch(/[^\P{Cc}\n]|^## Forged/mu);
  });

  // pi has no todo list.
  it.skipIf(provider === 'pi' || provider === 'antigravity')(
    'shows neither an older todo list nor a cancelled item as work to do',
    () => {
      const { log, preview } = unwatchedRepo();
      const todos = (...texts: string[]) => texts.map((text) => ({ text, status: 'pending' as const }));
      log(provider)
        .user(GOAL)
        .plan(todos('Write a Redis adapter'))
        .plan(todos('Add the CSV export', 'Wire up logout'))
        .user('Forget the CSV export, nobody needs it.')
        .agent('Understood.')
        .save();
      const brief = preview();
      expect(brief).not.toContain('Redis adapter');
      expect(sectionOf(brief, 'Todo list')).toContain('Wire up logout');
      expect(sectionOf(brief, 'Todo list')).not.toContain('CSV');
      expect(sectionOf(brief, 'Planned earlier')).toMatch(/CSV export\n.*nobody needs it/);
    },
  );

  it('drops a failure that a later run cleared, and sees one that a pipe hid', () => {
    const { log, preview } = unwatchedRepo();
    log(provider)
      .user(GOAL)
      .run('pytest tests/old.py', 1, 'FAILED old_one')
      .run('pytest', 0, '9 passed')
      .run('npm test 2>&1 | tail -5', 0, 'Tests: 1 failed, 3 passed')
      .save();
    const runs = sectionOf(preview(), 'Test runs');
    expect(runs).not.toContain('old_one');
    expect(runs).toMatch(/tail -5` failed, by its output/);
  });

  it.skipIf(provider === 'antigravity')('counts only the live branch', () => {
    const { log, preview } = unwatchedRepo();
    log(provider)
      .user(GOAL)
      .agent('Yes.')
      .user('Drop the users table')
      .agent('No.')
      .rewind(1)
      .user('Keep the users table')
      .save();
    expect(preview()).toContain('Keep the users table');
    expect(preview()).not.toContain('Drop the users table');
  });

  it('finds what the brief left out, and pins it so that it outlives the log', () => {
    const { baton, log, preview } = unwatchedRepo();
    const conversation = log(provider).user(GOAL);
    routine(conversation, 1, 300);
    conversation.save();
    baton.json('session', 'adopt');
    const left = 'part 177,';
    expect(preview()).not.toContain(left);
    expect(baton.json('session', 'search', 'UPLOAD', left)).toMatchObject([{ role: 'user', turn: 178, provider }]);
    baton.json('session', 'search', 'upload', left, '--pin', '1', '--as', 'requirement');

    rmSync(splitLogPath(conversation.path).file);
    expect(sectionOf(preview(), 'Requirements')).toContain(left);
    expect(preview()).toMatch(/Warning: The log of .* is gone/);
  });

  it.runIf(LINE_LOG_PROVIDERS.includes(provider))('warns of a log in which nothing is recognised', () => {
    const { baton, log, preview } = unwatchedRepo();
    const { path } = log(provider).user(GOAL).save();
    baton.json('session', 'adopt');
    writeFileSync(path, '{"kind":"from a later version"}\n'.repeat(5));
    expect(preview()).toMatch(/Warning: Nothing in the log .* was recognised/);
  });
});

it('relays A to B to A to B: each returns to the rules and the news, and no brief comes back as words of the user', async () => {
  const { repo, baton, log, preview } = unwatchedRepo();
  const claude = log().user(GOAL).user('Token lifetimes never exceed fifteen minutes.').save();
  baton.json('session', 'adopt');
  baton.json('task', 'update', '--add-decision', 'OLD-DECISION', '--add-constraint', 'WITHDRAWN-RULE');

  const first = (await baton.launch(['switch', 'codex'])).launch;
  const codex = createLog('codex', {
    home: `${baton.home}/aside`,
    cwd: repo.root,
    id: first.id,
    startedAt: new Date(),
  });
  codex
    .brief(first.contexts[0])
    .user(SWITCH_PROMPT)
    .user(`${first.contexts[0]}\nCookies are always marked Secure.`)
    .agent('CODEX-REMARK was its last word.')
    .save();
  appendFileSync(first.log, readFileSync(codex.path));

  const back = (await baton.launch(['switch', 'claude'])).launch;
  expect(back).toMatchObject({ resumed: true, id: claude.id });
  expect(back.contexts[0]).toMatch(/Cookies are always marked Secure[\s\S]*CODEX-REMARK/);
  claude.at(new Date()).user('Hash the tokens with SHA-256 before they are stored.').agent('Done.').save();
  baton.json('task', 'update', '--add-decision', 'NEW-DECISION', '--resolve', '1');

  const again = preview('codex');
  for (const fact of ['NEW-DECISION', 'SHA-256', 'fifteen minutes']) expect(again).toContain(fact);
  expect(sectionOf(again, 'No longer holds')).toContain('WITHDRAWN-RULE');
  expect(again).not.toMatch(/OLD-DECISION|CODEX-REMARK|Carry on with the task/);
  expect(again.match(/baton brief for task/g)).toHaveLength(1);
  expect(preview('codex', '--new-session')).toContain('OLD-DECISION');
});

it('regrounds with the rules that live only in the log', () => {
  const { baton, log } = unwatchedRepo();
  log().user(GOAL).user('Token lifetimes never exceed fifteen minutes.').agent('CHATTER about it.').save();
  baton.json('session', 'adopt');
  const { stdout } = baton.run('handoff', 'reground');
  expect(stdout).toMatch(new RegExp(`${GOAL}[\\s\\S]*fifteen minutes`));
  expect(stdout).not.toContain('CHATTER');
});

it('reads a 500 MB log in bounded memory, from its first rule to its last request', () => {
  const { repo, baton, log } = unwatchedRepo();
  const conversation = log().user(GOAL).user('Token lifetimes never exceed fifteen minutes.');
  const content = 'const line = 1;\n'.repeat(20_000);
  for (let turn = 0; conversation.bytes < 500e6; turn++)
    conversation.user(`Read part ${turn}`).read('auth.ts', content);
  conversation.user('Now wire up the logout route').save();
  const report = `data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;
  const options = { cwd: repo.root, env: baton.env, encoding: 'utf8' } as const;
  const { stdout, stderr } = spawnSync(process.execPath, ['--import', report, BATON, 'handoff', 'preview'], options);
  expect(stdout).toMatch(/fifteen minutes[\s\S]*logout route/);
  const kilobytes = Number(stderr.trim().split('\n').at(-1));
  expect(kilobytes).toBeLessThan(200 * 1024);
}, 120_000);
