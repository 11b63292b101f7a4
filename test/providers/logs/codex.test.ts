import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { codex } from '../../../src/providers/codex/codex.ts';
import { CodexLog } from '../../support/logs/codex.ts';
import { CWD, RESET, read, tempHome } from './support.ts';

const start = (shape = 'current', home = tempHome()) => new CodexLog({ home, cwd: CWD, shape }).user('Begin');
const storyOf = async (log) => (await read('codex', log.save().path)).story.slice(1);
const endOf = (log, thread_id = log.id) => ({
  thread_id,
  end_ordinal_exclusive: log.ordinal,
  end_byte_offset: log.bytes,
});

/** Replaces a log with a Zstandard frame of stored blocks, which takes no compressor to write. */
function compress(path) {
  const bytes = readFileSync(path);
  const parts = [Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x38])];
  for (let from = 0; from < bytes.length; from += 65_536) {
    const block = bytes.subarray(from, from + 65_536);
    const header = Buffer.alloc(3);
    header.writeUIntLE((block.length << 3) | Number(from + block.length === bytes.length), 0, 3);
    parts.push(header, block);
  }
  writeFileSync(`${path}.zst`, Buffer.concat(parts));
  rmSync(path);
  return `${path}.zst`;
}

test('a rewind’s new file is followed from the old path, and a fork inherits from both', async () => {
  const home = tempHome();
  const first = start('current', home).agent('Yes.');
  const history_base = endOf(first);
  first.user('Dropped').save();
  const second = new CodexLog({ home, cwd: CWD, id: first.id, startedAt: new Date() }, { history_base });
  second.user('Instead').agent('Fine.');
  // Without a byte offset, the records' numbers tell where the past ends.
  const fork = new CodexLog(
    { home, cwd: CWD },
    { history_base: { ...endOf(second, 'b2'), end_byte_offset: undefined } },
  );
  renameSync(second.user('After the fork').save().path, second.path.replace('.jsonl', '_b2.jsonl'));
  fork.user('Forked').save();

  expect((await read('codex', first.path)).said).toEqual(['Begin', 'Instead', 'After the fork']);
  const packed = compress(first.path);
  expect((await read('codex', fork.path)).said).toEqual(['Begin', 'Instead', 'Forked']);
  expect(await codex.listConversations(CWD, { HOME: home }, {})).toMatchObject([
    { nativeId: first.id, logPath: expect.stringContaining('_b2'), firstRequest: 'Begin' },
    { nativeId: fork.id, firstRequest: 'Begin' },
  ]);
  rmSync(packed);
  expect((await read('codex', fork.path)).said).toEqual(['Instead', 'Forked']);
});

test('a compressed log reads as the plain one did, and a cut one as far as it goes', async () => {
  const log = start();
  for (let turn = 0; turn < 20; turn++) log.user(`Step ${turn}`).run('make', 1, 'line\n'.repeat(90_000));
  const plain = await read('codex', log.save().path);
  const packed = compress(log.path);
  expect(await read('codex', packed)).toEqual(plain);
  writeFileSync(packed, readFileSync(packed).subarray(0, 1_500_000));
  expect((await read('codex', packed)).said).toEqual(['Begin', 'Step 0', 'Step 1']);
});

test('injected context is not the user’s words, and a message in three shapes is one', async () => {
  const log = start('oldest').message('user', '# AGENTS.md instructions for /shop\n\nBe brief.', '').agent('Yes.');
  const text = '# Context from my IDE setup:\n\n## Open tabs:\n- a.ts\n\n## My request for Codex:\nExplain';
  log.message('user', text, '').record('event_msg', { type: 'user_message', message: text });
  log.record('event_msg', { type: 'item_completed', item: { type: 'UserMessage', content: [{ text }] } });
  expect(await storyOf(log)).toEqual([
    ['agent', 'Yes.'],
    ['user', 'Explain', false],
  ]);
});

test('a plan is read from a script’s literals, and the script is never run', async () => {
  const log = start();
  const scripts = [
    `// tools.update_plan({plan: [{step: "No", status: "pending"}]})
     const steps = [{ status: 'completed', step: 'It\\'s \\u00fc' }, { step: \`Two\`, status: "in_progress", }];
     globalThis.ranScript = true; await tools.update_plan({ plan: steps });`,
    'await tools.update_plan({ plan: [{ step: "Half " + name, status: "pending" }] })',
    'await tools.update_plan({ plan: [first, second] })',
    'await tools.update_plan({ plan: [...old, { step: "More", status: "pending" }] })',
    `text("tools.update_plan({plan: [{step: 'Quoted', status: 'pending'}]})")`,
  ];
  for (const script of scripts) log.output(log.script(script), '{}');
  log.output(log.call('update_plan', { plan: [] }), 'Script error:\ntools.update_plan is not a function', true);
  const todos = [
    { text: "It's ü", status: 'completed' },
    { text: 'Two', status: 'in_progress' },
  ];
  expect(await storyOf(log)).toEqual([['plan', todos]]);
  expect(globalThis.ranScript).toBeUndefined();
});

test('a script’s commands count when they are denied, outlast it, or are cut off', async () => {
  const log = start();
  log.output(
    log.script('text(await tools.exec_command({ cmd: "touch .git/x" }))'),
    '{"exit_code":1,"output":"Denied"}',
  );
  log.output(log.call('exec_command', { cmd: 'make' }), '{"session_id":4,"output":""}');
  log.item('CommandExecution', { command: ['/bin/zsh', '-c', 'make'], exit_code: 2, aggregated_output: 'Late' });
  log.script("await tools.exec_command({cmd: 'lint'}); await tools.exec_command({cmd: 'test'})");
  log.item('CommandExecution', { command: ['bash', '-lc', 'lint'], exit_code: 0 }).interrupt();
  log.item('CommandExecution', { command: ['bash', '-lc', 'test'], exit_code: -1 });
  expect(await storyOf(log)).toEqual([
    ['run', 'touch .git/x', 1, 'Denied'],
    ['run', 'make', 2, 'Late'],
    ['run', 'lint', 0, ''],
    ['unfinished', 'run', 'test'],
    ['interrupt'],
  ]);
});

test('older calls: plain argv, patches through the shell, polling, refusals and answers', async () => {
  const log = start('older');
  const done = (output) => JSON.stringify({ output, metadata: { exit_code: 0 } });
  log.output(log.call('shell', { command: ['grep', 'a b', 'c.ts'] }), done('found'));
  log.output(
    log.call('shell', { command: ['apply_patch', '*** Begin Patch\n*** Add File: n.ts\n+1\n'], workdir: 'src' }),
    done(''),
  );
  log.output(log.call('exec_command', { cmd: 'make' }), 'Process running with session ID 9\nOutput:\n');
  log.output(log.call('write_stdin', { session_id: 9 }), 'Process exited with code 2\nOutput:\nBroke');
  log.output(log.call('apply_patch', '*** Begin Patch\n*** Delete File: a.ts\n'), 'patch rejected by user');
  const id = log.call('shell_command', { command: 'ls' });
  log
    .event('exec_command_end', { call_id: id, exit_code: 0, stdout: 'a.ts' })
    .output(id, 'Exit code: 0\nOutput:\na.ts');
  log.output(log.call('request_user_input', {}), '{"answers":{"store":{"answers":["SQLite"]}}}');
  expect(await storyOf(log)).toEqual([
    ['run', "grep 'a b' c.ts", 0, 'found'],
    ['edit', '/shop/src/n.ts'],
    ['run', 'make', 2, 'Broke'],
    ['unfinished', 'edit', '/shop/a.ts'],
    ['run', 'ls', 0, 'a.ts'],
    ['user', 'store → SQLite', true],
  ]);
});

test('only an error record is a limit, and a repeated token count is not counted', async () => {
  const log = start().agent('"codex_error_info":"usage_limit_exceeded"').limit(RESET);
  for (const http_status_code of [429, 401, 500]) {
    log.event('task_complete', { error: { codex_error_info: { http_connection_failed: { http_status_code } } } });
  }
  expect((await storyOf(log)).slice(1)).toEqual([
    ['limit', 'quota', RESET],
    ['limit', 'rate', null],
    ['limit', 'login', null],
  ]);
  const { events } = await read('codex', log.path);
  expect(events.filter(({ type }) => type === 'tokens')).toMatchObject([{ input: 120, cachedInput: 400, output: 10 }]);
});
