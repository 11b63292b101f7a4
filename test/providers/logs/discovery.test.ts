import { mkdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findProvider } from '../../../src/providers/registry.ts';
import { ClaudeLog } from '../../support/logs/claude.ts';
import { CodexLog } from '../../support/logs/codex.ts';
import { createLog, LOG_PROVIDERS } from '../../support/logs/index.ts';
import { CWD, tempHome } from './support.ts';

const MOVED_BY = {
  claude: ['.claude', 'CLAUDE_CONFIG_DIR'],
  pi: ['.pi/agent', 'PI_CODING_AGENT_DIR'],
  opencode: ['.local/share', 'XDG_DATA_HOME'],
  // For these two, the variable stands for the home folder.
  gemini: ['.gemini', 'GEMINI_CLI_HOME', '.gemini'],
  antigravity: ['.gemini', 'HOME', '.gemini'],
};
const day = (number) => `2026-03-0${number}T00:00:00.000Z`;

function createUser(provider) {
  const home = tempHome();
  const list = (root, query = {}, env = { HOME: home }) => findProvider(provider).listConversations(root, env, query);
  return {
    home,
    list,
    talk: (cwd, text, on = 1, id?) =>
      createLog(provider, { home, cwd, id, startedAt: day(on) })
        .user(text)
        .agent('Yes.')
        .save(),
    requests: async (...args) => (await list(...args)).map(({ firstRequest }) => firstRequest),
  };
}

describe.each(LOG_PROVIDERS)('%s', (provider) => {
  test('lists by the folder in the records, not by a name that folders share', async () => {
    const { talk, requests } = createUser(provider);
    expect(await requests('/a/b')).toEqual([]);
    for (const [place, cwd] of ['/a/b', '/a-b', '/a/b/c', '/a/bc', '/a'].entries()) talk(cwd, cwd, place + 1);
    expect(await requests('/a/b')).toEqual(['/a/b/c', '/a/b']);
    expect(await requests('/a-b')).toEqual(['/a-b']);
    expect(await requests('/a/b', { limit: 1, accept: (cwd) => cwd !== '/a/b/c' })).toEqual(['/a/b']);
  });

  test('follows symbolic links either way', async () => {
    const { home, talk, requests } = createUser(provider);
    const [real, link] = ['real', 'link'].map((name) => join(home, name));
    mkdirSync(real);
    symlinkSync(real, link);
    talk(real, 'Real', 1);
    talk(link, 'Linked', 2);
    for (const root of [real, link]) expect(await requests(root)).toEqual(['Linked', 'Real']);
  });

  test('orders by work done, not by being opened', async () => {
    const { talk, requests, list } = createUser(provider);
    talk(CWD, 'Opened again', 1).at(day(9)).brief('x'.repeat(20_000)).save();
    talk(CWD, 'Taken up again', 2).at(day(5)).user('More').raw('{"half":').save();
    talk(CWD, 'Newest', 3);
    expect(await requests(CWD)).toEqual(['Taken up again', 'Newest', 'Opened again']);
    expect(await requests(CWD, { updatedAfter: day(4) })).toEqual(['Taken up again']);
    expect(await list(CWD, { limit: 1 })).toMatchObject([
      {
        provider,
        cwd: CWD,
        startedAt: expect.stringMatching(/^2026-03-02/),
        updatedAt: expect.stringMatching(/^2026-03-05/),
      },
    ]);
  });

  test('finds an id anywhere, in the folder that the provider’s variable names', async () => {
    const { home, talk, requests } = createUser(provider);
    talk('/elsewhere', 'Wanted', 1, 'abc-1');
    talk(CWD, 'Other', 2, 'abd-2');
    const [folder, variable, inside = ''] = MOVED_BY[provider] ?? [`.${provider}`, `${provider.toUpperCase()}_HOME`];
    if (inside) mkdirSync(join(home, 'moved'));
    renameSync(join(home, folder), join(home, 'moved', inside));
    const env = { HOME: home, [variable]: join(home, 'moved') };
    expect(await requests(CWD, { nativeId: 'abc' }, env)).toEqual(['Wanted']);
  });

  test('gives a long first request whole, and leaves out a conversation without one', async () => {
    const { home, talk, requests } = createUser(provider);
    createLog(provider, { home, cwd: CWD }).brief('Hello').save();
    talk(CWD, '商'.repeat(140_000), 2);
    talk(CWD, 'x'.repeat(1_000_001), 1);
    expect((await requests(CWD)).map(({ length }) => length)).toEqual([140_000, 1_000_000]);
  });
});

test('Claude: finds a shortened folder, and leaves out subagents and stray files', async () => {
  const { home, talk, requests } = createUser('claude');
  const projects = join(home, '.claude/projects');
  const cwd = `/${'deep/'.repeat(45)}shop`;
  const folder = dirname(talk(cwd, 'Deep').path);
  talk(cwd, 'Subagent', 2, 'agent-a1');
  new ClaudeLog({ home, cwd })
    .row({ isSidechain: true, type: 'user', message: { role: 'user', content: 'Aside' } })
    .save();
  renameSync(folder, `${folder.slice(0, projects.length + 201)}-1x2y3z`);
  writeFileSync(join(projects, '.DS_Store'), '');
  expect(await requests(cwd)).toEqual(['Deep']);
});

test('Codex: leaves out subagents and title threads', async () => {
  const { home, talk, requests } = createUser('codex');
  talk(CWD, 'Mine');
  for (const meta of [{ source: { subagent: 'review' } }, { thread_source: 'thread_title' }]) {
    new CodexLog({ home, cwd: CWD }, meta).user('Aside').save();
  }
  expect(await requests(CWD)).toEqual(['Mine']);
});
