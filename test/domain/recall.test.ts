import { describe, expect, it } from 'vitest';
import { composeBrief } from '../../src/domain/brief/compose.ts';
import { latestRuns } from '../../src/domain/recall/runs.ts';
import { mergeTurns } from '../../src/domain/recall/turns.ts';
import { sectionOf } from '../support/conversation.ts';
import { factsOf, journalOf, NOW } from '../support/facts.ts';

const user = (text: string) => ({ type: 'user', text, midTurn: false });
const agent = (text: string) => ({ type: 'agent', text });
const run = (command: string, exitCode: number, output = '') => ({ type: 'run', command, exitCode, output });
const plan = (...texts: string[]) => ({ type: 'plan', todos: texts.map((text) => ({ text, status: 'pending' })) });

function turnsOf(...events) {
  const placed = [user('Rotate refresh tokens'), ...events].map((event, offset) => ({ offset, at: NOW, ...event }));
  return mergeTurns([{ provider: 'claude', label: 'Claude Code', nativeId: 'a', branch: null, events: placed }]);
}

const briefOf = (events, journal = []) =>
  composeBrief(
    factsOf({
      journal: journalOf(journal),
      logs: { turns: turnsOf(...events, user('Now wire up the logout route, please')), problems: [] },
    }),
  ).text;
const results = (...runs) => latestRuns(turnsOf(...runs)).map(({ result }) => result);

describe('observed runs', () => {
  it.each([
    ['npm test 2>&1 | tail -5', 0, '# fail 2', 'failed'],
    ['npx tsc --noEmit | head', 0, 'a.ts(1,1): error TS2304', 'failed'],
    ['go vet ./... 2>&1 | head', 0, 'undefined: x', 'unknown'],
    ['npm test; echo done', 0, 'done', 'unknown'],
    ['pytest | tail -1', 0, '9 passed', 'passed'],
    ['pytest -k "a|b"', 0, '', 'passed'],
    ['rm -rf dist && npm run build', 1, '', 'failed'],
    ["cat > a.js <<'EOF'\nx | y\nEOF\nnpm test", 1, '', 'failed'],
    ['grep -rn test src | head', 1, '', undefined],
    ['npm install -D vitest', 0, '', undefined],
  ])('%s', (command, exitCode, output, expected) => {
    expect(results(run(command, exitCode, output))[0]).toBe(expected);
  });

  it('lets neither a filtered rerun nor a part of the line clear a failure', () => {
    expect(results(run('npm test', 1), run('npm test 2>&1 | grep -A5 Expected', 0, 'Expected 1'))).toEqual([
      'failed',
      'unknown',
    ]);
    expect(results(run('npm run lint 2>&1 && npm run build', 1), run('npm run lint', 0))).toEqual(['failed', 'passed']);
  });
});

describe('todo items that the user spoke of afterwards', () => {
  const listed = plan('Add the Redis cache layer', 'Write the token table migration', 'Update the changelog');

  it("stand beside the user's words, whichever way those went", () => {
    const brief = briefOf([
      listed,
      user("We don't need the Redis cache layer, skip it. In the migration, drop the old token table too."),
    ]);
    expect(sectionOf(brief, 'Todo list')).not.toMatch(/Redis|migration/);
    expect(sectionOf(brief, 'Todo list')).toContain('changelog');
    expect(sectionOf(brief, 'Planned earlier')).toMatch(/cache layer\n.*skip it[\s\S]*table migration\n.*drop the old/);
  });

  it('are never hidden on a cue word', () => {
    expect(briefOf([listed, user('Actually the plan looks good, go ahead.')])).toMatch(/changelog\n.*looks good/);
  });
});

it('keeps a rule together with its command or its list', () => {
  const brief = briefOf([
    user('Always run the tests with exactly this command:\n\n```sh\nTZ=UTC npm test -- --run\n```\nThanks.'),
    user('Never touch these:\n\n- src/billing/v1/a.ts\n- db/2020_01_x.sql'),
  ]);
  expect(brief).toContain('this command: `TZ=UTC npm test -- --run`');
  expect(brief).toMatch(/these:\n.*src\/billing\/v1\/a.ts\n.*db\/2020_01_x.sql/);
});

it('does not lose a rule to a replaced journal entry, nor revive a resolved one', () => {
  const text = 'Never touch the billing module.';
  expect(
    briefOf(
      [user(text)],
      [
        { kind: 'work', text },
        { kind: 'work', text: 'Notes' },
      ],
    ),
  ).toContain(text);
  expect(
    briefOf(
      [user(text)],
      [
        { kind: 'constraint', text },
        { kind: 'resolved', text, closes: 1 },
      ],
    ),
  ).not.toContain(text);
});

it('shows a short last reply with the question that it answers', () => {
  const turns = turnsOf(
    user('Should I use Redis for the cache?'),
    agent('Should I also delete the legacy table?'),
    user('no'),
  );
  expect(composeBrief(factsOf({ logs: { turns, problems: [] } })).text).toContain(
    '(asked "Should I also delete the legacy table?") no',
  );
});
