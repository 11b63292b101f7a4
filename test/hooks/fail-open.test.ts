import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createRepo } from '../support/repo.ts';
import { BATON, createSandbox } from '../support/sandbox.ts';

const START = JSON.stringify({ hook_event_name: 'SessionStart', session_id: 'abc', source: 'startup' });

it('exits 0 and says nothing to the model, whatever is wrong', () => {
  const { root } = createRepo();
  const baton = createSandbox(root);
  baton.json('task', 'start', 'T');
  const hook = (provider: string, input: string, project = root) => {
    const env = { ...baton.env, BATON_PROJECT: project, BATON_SESSION: 'long-gone' };
    return spawnSync(process.execPath, [BATON, 'hook', provider, '1'], { cwd: root, env, input, encoding: 'utf8' });
  };
  const silent = { status: 0, stdout: '' };
  expect(hook('claude', START)).toMatchObject(silent);
  expect(hook('claude', '{broken')).toMatchObject(silent);
  expect(hook('nobody', START)).toMatchObject(silent);
  expect(hook('claude', START, join(root, 'missing'))).toMatchObject(silent);
  writeFileSync(join(root, '.git/baton/state.db'), 'not a database'.repeat(100));
  expect(hook('claude', START)).toMatchObject(silent);
});
