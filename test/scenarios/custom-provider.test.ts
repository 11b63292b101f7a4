import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { shellLine } from '../../src/domain/text.ts';
import { writeFile } from '../providers/request.ts';
import { createLog } from '../support/logs/index.ts';
import { createRepo, writeFiles } from '../support/repo.ts';
import { BATON, createSandbox } from '../support/sandbox.ts';
import { KEYS } from '../support/terminal.ts';

const SETTINGS = '.config/baton/config.yml';
const AIDE = `providers:
  aide:
    label: My Aide
    command: [aide, --read, '{brief}', '--in={root}', '$(exit) *', --message, '{prompt}']
    args: [--usual]
`;
const PROGRAM = `#!${process.execPath}
const fs = require('fs');
const args = process.argv.slice(2);
fs.appendFileSync(process.env.HOME + '/calls', JSON.stringify({ args, brief: args[1] && fs.readFileSync(args[1], 'utf8') }));`;

function createUser(settings = AIDE) {
  const repo = createRepo({ 'a.ts': 'a\n' });
  const baton = createSandbox(repo.root);
  baton.json('task', 'start', 'Retry uploads', '--constraint', 'Never send a chunk twice');
  writeFiles(baton.home, { [SETTINGS]: settings });
  writeFile(join(baton.bin, 'aide'), PROGRAM);
  // A second call would make this unreadable.
  const onlyCall = () => JSON.parse(readFileSync(join(baton.home, 'calls'), 'utf8'));
  return { repo, baton, onlyCall };
}

it('a switch fills the template word for word, and the brief is offered but not called delivered or missed', async () => {
  const { repo, baton, onlyCall } = createUser();
  expect(baton.run('doctor').stdout).toMatch(/✓ aide .*defined in your settings/);
  const { code, screen } = await baton.launch(['switch', 'AIDE', '--', '--extra']);
  const { args, brief } = onlyCall();
  const prompt = `Read the baton brief in ${args[1]}, then carry on with the task.`;
  expect(args.slice(2)).toEqual([`--in=${repo.root}`, '$(exit) *', '--message', prompt, '--usual', '--extra']);
  expect(brief).toMatch(/Never send a chunk twice[\s\S]*`baton task update`/);
  expect(brief + baton.run('handoff', 'preview', 'aide').stdout).not.toContain('record_decision');
  expect({ code, screen }).toMatchObject({ code: 0, screen: expect.stringContaining('Starting My Aide') });
  expect(screen).not.toContain('!');
  expect(baton.json('handoff', 'list')).toMatchObject([{ status: 'offered', deliveredAt: null }]);
  expect(baton.run('resume')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('cannot resume a conversation in My Aide'),
  });
});

it('a prompt is passed as it is, or refused where the template has no place for it', () => {
  const { baton } = createUser();
  const { argv } = baton.json('run', 'aide', '--prompt', '--all {root} $&', '--dry-run');
  expect(argv.at(-2)).toMatch(/^Read the baton brief[\s\S]*\n--all \{root\} \$&$/);
  writeFiles(baton.home, { [SETTINGS]: "providers: { aide: { command: [aide, '{brief}'] } }" });
  expect(baton.json('switch', 'aide', '--dry-run').argv).toHaveLength(2);
  expect(baton.run('run', 'aide', '--prompt', 'Go', '--dry-run').stderr).toContain('no place for a prompt');
});

it('its sessions still list and brief once it has left the settings', async () => {
  const { baton } = createUser();
  await baton.launch(['run', 'aide']);
  rmSync(join(baton.home, SETTINGS));
  expect(baton.json('session', 'list')).toMatchObject([{ provider: 'aide' }]);
  expect(baton.run('resume').stderr).toContain('no provider named "aide"');
  expect((await baton.launch(['switch', 'codex'])).launch.contexts[0]).toContain('aide worked last');
});

it('takes over in a relay', async () => {
  const { repo, baton, onlyCall } = createUser();
  const log = createLog('claude', {
    home: join(baton.home, 'aside'),
    cwd: repo.root,
    startedAt: new Date(Date.now() + 60_000),
  });
  log
    .user('Chunks are 4 MB at most.')
    .limit(new Date(Date.now() + 3_600_000))
    .save();
  await baton.launch(
    ['switch', 'claude', '--relay', 'aide'],
    [{ log: readFileSync(log.path, 'utf8') }, { wait: true }],
  );
  expect(onlyCall().brief).toContain('Chunks are 4 MB at most.');
});

it('is launched from the x menu', async () => {
  const { baton, onlyCall } = createUser(`provider: aide\n${AIDE}`);
  const terminal = baton.open([]);
  await terminal.waitFor('Retry uploads');
  terminal.type('x');
  await terminal.waitFor(/My Aide +starts a new conversation/);
  terminal.type(KEYS.enter);
  expect(await terminal.waitFor('It changed no files')).not.toContain('did not receive');
  expect(onlyCall().brief).toContain('Retry uploads');
});

it("a repository's file cannot define one", () => {
  const { repo, baton } = createUser('');
  repo.write({ '.baton.yml': AIDE });
  expect(baton.run('switch', 'aide', '--dry-run').stderr).toContain('no provider named "aide"');
  expect(baton.run('doctor').stdout).toContain('ignored `providers`');
});

it.each([
  ['aide', 'command: aide {brief}', /line 3: .*expected a list/],
  ['aide', 'command: [aide, {brief}]', /line 3: .*needs quotes/],
  ['aide', "command:\n      - aide\n      - '{breif}'", /line 5: .*\{breif\} is not one of/],
  ['aide', 'command: [aide]', /line 3: .*never see the brief/],
  ['aide', "command: ['{prompt}']", /line 3: .*expected a program/],
  ['codex', "command: [aide, '{brief}']", /line 3: codex is built in/],
  ['../up', "command: [aide, '{brief}']", /line 3: .*cannot name a provider/],
])('a bad definition names its line: %s, %s', (name, lines, problem) => {
  const { baton } = createUser(`providers:\n  ${name}:\n    ${lines}\n`);
  expect(baton.run('switch', 'claude', '--dry-run')).toMatchObject({ code: 1, stderr: expect.stringMatching(problem) });
});

it("what it writes from its shell is its own word, not the user's", async () => {
  const { baton } = createUser();
  const update = shellLine([process.execPath, BATON, 'task', 'update', '--add-decision', 'Chunks of 4 MB']);
  writeFile(join(baton.bin, 'aide'), `#!/bin/sh\n${update}\n`);
  await baton.launch(['switch', 'aide']);
  expect(baton.json('task', 'show').progress.decisions).toMatchObject([{ author: 'aide', sessionId: 1 }]);
});
