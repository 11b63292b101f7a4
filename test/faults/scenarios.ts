import assert from 'node:assert/strict';
import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Random } from '../eval/filler/random.ts';
import { FIRST_SCHEMA_DECISION, writeFirstSchema } from '../support/first-schema.ts';
import { type Command, type Outcome, runVictim } from './victim.ts';
import { BATON, type World } from './world.ts';

export interface Trial {
  command: Command;
  /** Notes what was acknowledged, and throws if a promise was broken. */
  check(outcome: Outcome, random: Random): void;
}

type Scenario = (world: World) => Trial | Promise<Trial>;

const answerOf = ({ output }: Outcome) => (output ? JSON.parse(output) : undefined);
const newestCheckpoint = (world: World) => world.rows('SELECT id, kind, tree FROM checkpoints ORDER BY id DESC')[0];

function forgetState(world: World): void {
  rmSync(world.state, { recursive: true, force: true });
  world.ledger = { entries: [], checkpoints: [] };
}

/** After `recover`, every session is closed once, with a checkpoint of the files and no invented end. */
function assertRecovers(world: World): void {
  const files = world.files();
  const { sessions } = world.baton('recover');
  for (const { checkpoint } of sessions) assert.deepEqual(world.filesOf(checkpoint.tree), files);
  const wrong = world.rows(`SELECT * FROM sessions WHERE status = 'running' OR (status = 'lost') <> (ended_at IS NULL)
    OR 1 <> (SELECT count(*) FROM checkpoints WHERE session_id = sessions.id AND kind IN ('exit', 'recovery'))`);
  assert.deepEqual(wrong, [], 'A session was not closed exactly once');
  const launches = join(world.state, 'launches');
  assert.deepEqual(existsSync(launches) ? readdirSync(launches) : [], [], 'A brief was left behind');
  assert.deepEqual(world.files(), files);
}

const firstWrite: Scenario = (world) => {
  forgetState(world);
  const rule = world.token();
  return {
    command: { args: ['task', 'start', 'First', '--constraint', rule, '--json'] },
    check(outcome) {
      if (answerOf(outcome)) world.ledger.entries.push(rule);
      world.assertSound();
      world.baton('task', 'start', 'Second');
    },
  };
};

const checkpoint: Scenario = (world) => {
  const [files, decision, before] = [world.edit(), world.token(), newestCheckpoint(world)];
  return {
    command: { args: ['checkpoint', 'create', '--decision', decision, '--json'] },
    check(outcome) {
      const answer = answerOf(outcome);
      if (answer) {
        world.ledger.entries.push(decision);
        world.ledger.checkpoints.push({ id: answer.id, tree: answer.tree, files });
      }
      world.assertSound();
      const after = newestCheckpoint(world);
      const decided = world.rows(`SELECT 1 FROM entries WHERE text = '${decision}'`).length > 0;
      assert.equal(after?.id !== before?.id, decided, 'The checkpoint and its decision were stored apart');
      assert.deepEqual(world.filesOf(decided ? after.tree : world.checkpoint().tree), files);
      assert.deepEqual(world.files(), files);
    },
  };
};

const switching: Scenario = async (world) => {
  if (!world.rows('SELECT 1 FROM sessions')[0]) await runVictim(world, { args: ['run', 'codex'], steps: [] });
  const [{ native_id: conversation }] = world.rows('SELECT native_id FROM conversations');
  const [files, decision] = [world.edit(), world.token()];
  const receipt = join(world.home, decision);
  const steps = [
    { write: 'agent.txt' },
    { run: [process.execPath, BATON, 'task', 'update', '--add-decision', decision] },
    { write: receipt },
  ];
  return {
    command: { args: ['switch', 'codex'], steps },
    check() {
      if (existsSync(receipt)) world.ledger.entries.push(decision);
      assertRecovers(world);
      world.assertSound();
      assert.equal(world.baton('resume', '--dry-run').resumes, conversation);
      const { 'agent.txt': _agents, ...users } = world.files();
      assert.deepEqual(users, files);
    },
  };
};

const recovery: Scenario = async (world) => {
  world.edit();
  await runVictim(world, {
    args: ['run', 'codex'],
    steps: [{ write: 'agent.txt' }, { run: ['sh', '-c', 'kill -9 0'] }],
  });
  return {
    command: { args: ['recover', '--json'] },
    check() {
      assertRecovers(world);
      world.assertSound();
    },
  };
};

const restore: Scenario = (world) => {
  world.edit();
  const target = world.checkpoint();
  const old = world.edit();
  return {
    command: { args: ['checkpoint', 'restore', String(target.id), '--yes', '--json'] },
    check(outcome, random) {
      for (const [path, hash] of Object.entries(world.files())) {
        const isDraft = /(^|\/)\.baton-restore-/.test(path);
        assert(isDraft || hash === old[path] || hash === target.files[path], `${path} is neither old nor new`);
      }
      const answer = random.pick(['finish', 'undo']);
      const { settled } = world.baton('recover', `--${answer}`);
      const files = world.files();
      if (answerOf(outcome))
        assert.deepEqual([settled, files], [null, target.files], 'An acknowledged restore was not complete');
      if (settled) assert.deepEqual(files, answer === 'finish' ? target.files : old, `--${answer} was not exact`);
      if (!isDeepStrictEqual(files, old)) {
        assert.deepEqual(files, target.files, 'The files are half restored, and nothing says so');
        assert.deepEqual(world.filesOf(newestCheckpoint(world).tree), old, 'No safety checkpoint holds the old files');
      }
      world.assertSound();
    },
  };
};

const prune: Scenario = (world) => {
  for (let made = 0; made < 2 || world.ledger.checkpoints.length < 5; made++) {
    world.edit();
    world.checkpoint();
  }
  const files = world.files();
  // A task's first checkpoint always stays.
  const ends = <Item>(items: Item[]) => [items[0], ...items.slice(-2)];
  const all = world.rows('SELECT id FROM checkpoints ORDER BY id');
  return {
    command: { args: ['checkpoint', 'prune', '--manual', '--keep', '2', '--yes', '--json'] },
    check(outcome) {
      const pruned = answerOf(outcome) || !isDeepStrictEqual(world.rows('SELECT id FROM checkpoints ORDER BY id'), all);
      if (pruned) {
        world.ledger.checkpoints = ends(world.ledger.checkpoints);
        assert.deepEqual(world.rows('SELECT id FROM checkpoints ORDER BY id'), ends(all));
      }
      // The next snapshot reuses the saved index, and must not rest on what the prune deleted.
      assert.deepEqual(world.filesOf(world.checkpoint().tree), files);
      world.assertSound();
    },
  };
};

const migration: Scenario = (world) => {
  forgetState(world);
  writeFirstSchema(world.state);
  world.ledger.entries.push(FIRST_SCHEMA_DECISION);
  return {
    command: { args: ['task', 'list', '--json'] },
    check() {
      world.assertSound();
      const backup = 'backups/schema-1.db';
      assert.equal(statSync(join(world.state, backup)).mode & 0o077, 0);
      assert.deepEqual(world.rows('SELECT text, user_version FROM entries, pragma_user_version', backup), [
        { text: FIRST_SCHEMA_DECISION, user_version: 1 },
      ]);
    },
  };
};

export const SCENARIOS = {
  'first-write': firstWrite,
  checkpoint,
  switch: switching,
  recover: recovery,
  restore,
  prune,
  migration,
};
