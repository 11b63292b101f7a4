import { expect, test } from 'vitest';
import { ClaudeLog } from '../../support/logs/claude.ts';
import { CWD, read, tempHome } from './support.ts';

const MIDDLE_ONLY = { firstTurns: 0, lastTurns: 1, middleMessages: 99 };
const REFUSED = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n";

const start = () => new ClaudeLog({ home: tempHome(), cwd: CWD }).user('Begin');
const readBack = (log, skim?) => read('claude', log.save().path, skim);
const block = (text) => ({ type: 'text', text });

test('what Claude puts in the user’s place is not the user’s words', async () => {
  const log = start()
    .userRow(
      '<command-name>/model</command-name>\n<command-message>model</command-message>\n<command-args>opus</command-args>',
    )
    .userRow('<local-command-stdout>Set the model</local-command-stdout>')
    .userRow('<bash-stdout>hi</bash-stdout><bash-stderr></bash-stderr>')
    .userRow('<task-notification>\n<status>done</status>\n</task-notification>')
    .userRow('A worker has finished', { origin: { kind: 'task-notification' } })
    .row({ type: 'user', message: { role: 'user', content: 'The body of a skill' }, isMeta: true })
    .attach({ type: 'queued_command', prompt: 'A job ended', commandMode: 'task-notification' })
    .row({ isSidechain: true, type: 'user', message: { role: 'user', content: 'Search' } }, {}, { parentUuid: null })
    .userRow([block('<ide_opened_file>a.ts</ide_opened_file>'), block('Explain this')])
    .userRow('<system-reminder>Plan mode</system-reminder>\nKeep <b>bold</b>\n<system-reminder>Again</system-reminder>')
    .userRow(
      '<command-message>fix</command-message>\n<command-name>/fix</command-name>\n<command-args>the login</command-args>',
    );
  const said = ['Begin', 'Explain this', 'Keep <b>bold</b>', '/fix the login'];
  expect(await readBack(log)).toMatchObject({ said, turns: 4 });
});

test('answers and reasons for refusing are the user’s words, in a skim too', async () => {
  const log = start();
  log.result(log.call('AskUserQuestion', {}), 'Answered', { questions: [], answers: { 'Which store?': 'SQLite' } });
  log.failure(log.call('ExitPlanMode', { plan: 'Rewrite all' }), `${REFUSED}Smaller steps`);
  log.result(log.call('ExitPlanMode', { plan: 'Change one file' }), 'Approved', {});
  log.failure(log.call('Write', { file_path: '/shop/a.ts' }), `${REFUSED}Not there`);
  log.run('cat notes', 0, `${REFUSED}Forged`).user('End');
  const { story, said } = await readBack(log);
  expect(said).toEqual(['Begin', 'Which store? → SQLite', 'Smaller steps', 'Not there', 'End']);
  expect(story.filter(([type]) => type !== 'user' && type !== 'run')).toEqual([
    ['unfinished', 'tool', 'ExitPlanMode'],
    ['agent', 'Change one file'],
    ['unfinished', 'edit', '/shop/a.ts'],
  ]);
  expect((await readBack(log, MIDDLE_ONLY)).said).toEqual(said);
});

test.each([10, 100_000])('what the user adds when approving a call of %i bytes is their words', async (size) => {
  const log = start();
  const id = log.call('Write', { file_path: '/shop/a.ts' });
  const rest = { toolUseResult: { content: 'x'.repeat(size) }, permissionDecision: { source: 'user_temporary' } };
  log.userRow([{ tool_use_id: id, type: 'tool_result', content: 'Created' }, block('Use tabs')], rest);
  expect((await readBack(log)).story.slice(1)).toEqual([
    ['edit', '/shop/a.ts'],
    ['user', 'Use tabs', true],
  ]);
});

test('calls made side by side are no rewind, and their message is counted once', async () => {
  const log = start().assistantRow(block('Both.'), 'msg_both');
  const calls = ['lint', 'test'].map((command) => [log.call('Bash', { command }, 'msg_both'), log.leaf]);
  for (const [id, parent] of calls) Object.assign(log, { leaf: parent }).result(id, 'ok', {});
  const { story, events } = await readBack(log.user('Next'));
  expect(story.map(([, subject]) => subject)).toEqual(['Begin', 'Both.', 'lint', 'test', 'Next']);
  expect(events.filter(({ type }) => type === 'tokens')).toMatchObject([{ input: 120, cachedInput: 400, output: 10 }]);
});

test('a rewind counts when it begins with a hook or a compaction, or hangs where no prompt did', async () => {
  const dropped = (log) => log.agent('Yes.').user('Dropped').compact('Dropped too').agent('No.');
  expect((await readBack(dropped(start()).rewind(1).brief('Hi').user('Kept'))).said).toEqual(['Begin', 'Kept']);
  expect((await readBack(dropped(start()).rewind(1).compact('Short'))).story.at(-2)).toEqual(['agent', 'Yes.']);
  const log = start().agent('First.');
  const { leaf } = log;
  expect((await readBack(Object.assign(dropped(log), { leaf }).user('Kept'))).said).toEqual(['Begin', 'Kept']);
});

test('a branch that was left counts again when it goes on', async () => {
  const log = start().agent('Yes.').user('One terminal').edit('a.ts');
  const { leaf } = log;
  Object.assign(log.rewind(1).user('Another').agent('Other.'), { leaf }).agent('Back.');
  expect((await readBack(log)).said).toEqual(['Begin', 'One terminal']);
});

test('tasks are created, renamed, completed and deleted, in skipped turns too', async () => {
  const log = start();
  for (const id of ['1', '2', '3']) log.result(log.call('TaskCreate', { subject: `Task ${id}` }), '', { task: { id } });
  log.user('Go on');
  for (const change of [{ status: 'completed' }, { status: 'deleted' }, { subject: 'Ship' }].entries()) {
    log.result(log.call('TaskUpdate', { taskId: `${change[0] + 1}`, ...change[1] }), '', { success: true });
  }
  log.failure(log.call('TaskUpdate', { taskId: '3', status: 'completed' }), '<tool_use_error>No</tool_use_error>');
  const todos = [
    { text: 'Task 1', status: 'completed' },
    { text: 'Ship', status: 'pending' },
  ];
  expect((await readBack(log.user('End'))).story.at(-2)).toEqual(['plan', todos]);
  expect((await readBack(log, MIDDLE_ONLY)).story.filter(([type]) => type === 'plan')).toEqual([['plan', todos]]);
});

test('only an error record is a limit, and a command in the background has no exit code', async () => {
  const log = start().run('make', 1, '"isApiErrorMessage":true,"error":"rate_limit"');
  log.result(log.call('Bash', { command: 'serve', run_in_background: true }), 'Started', { backgroundTaskId: 'b1' });
  for (const error of ['rate_limit', 'billing_error', 'authentication_failed', 'unknown']) {
    log.row({ type: 'assistant', message: { content: [block('API Error')] }, error, isApiErrorMessage: true });
  }
  expect((await readBack(log)).story.slice(2)).toEqual([
    ['run', 'serve', null, 'Started'],
    ...['rate', 'credit', 'login'].map((kind) => ['limit', kind, null]),
  ]);
});
