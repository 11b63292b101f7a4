import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openAgent, PROVIDER_NAMES, showSession, work } from './support/launch.ts';
import { BATON, createTaskWorld, type World } from './support/world.ts';

/** The same user at work in another folder, which both CLIs have been told to trust. */
function worldAt(world: World, root: string): World {
  const claude = join(world.home, '.claude.json');
  const state = JSON.parse(readFileSync(claude, 'utf8'));
  state.projects[root] = { hasTrustDialogAccepted: true };
  writeFileSync(claude, JSON.stringify(state));
  const trust = `\n[projects.${JSON.stringify(root)}]\ntrust_level = "trusted"\n`;
  writeFileSync(join(world.home, '.codex/config.toml'), trust, { flag: 'a' });
  return {
    ...world,
    openBaton: (...args) => world.open('node', BATON, '-C', root, ...args),
    batonJson: (...args) => world.batonJson('-C', root, ...args),
  };
}

const CODEX_MAY_WRITE = { codexConfig: { sandbox_mode: 'danger-full-access', approval_policy: 'never' } };
const LEAVE_MARK = { shell: 'echo here > mark' };

describe.each(PROVIDER_NAMES)('%s', (provider) => {
  test('resumes the same conversation in a moved repository, and works there', async () => {
    const world = await createTaskWorld(CODEX_MAY_WRITE);
    await work(world, ['run', provider, '--prompt', 'Said before the move']);
    const root = `${world.root}-moved`;
    renameSync(world.root, root);
    // Something else takes the old path, so that going there would not even fail.
    mkdirSync(world.root);
    const moved = worldAt(world, root);

    const [request] = await work(moved, ['resume', provider, '--prompt', 'Go on'], LEAVE_MARK);
    expect(request.text).toContain('Said before the move');
    expect([root, world.root].map((folder) => existsSync(join(folder, 'mark')))).toEqual([true, false]);
    const [first, second] = [await showSession(moved, 1), await showSession(moved, 2)];
    expect(second.conversations.map(({ nativeId }) => nativeId)).toEqual([first.conversations[0].nativeId]);
  });

  test('a copy made during a session forks its conversation, and the original goes on', async () => {
    const world = await createTaskWorld(CODEX_MAY_WRITE);
    const original = openAgent(world, 'run', provider);
    await original.say('Said before the copy');
    const root = `${world.root}-copy`;
    cpSync(world.root, root, { recursive: true, preserveTimestamps: true });
    const copy = worldAt(world, root);

    const [request] = await work(copy, ['resume', provider, '--prompt', 'Said in the copy'], LEAVE_MARK);
    expect(request.text).toContain('Said before the copy');
    expect([root, world.root].map((folder) => existsSync(join(folder, 'mark')))).toEqual([true, false]);
    const [shared] = (await showSession(world, 1)).conversations;
    const [forked] = (await showSession(copy, 2)).conversations;
    expect(forked.nativeId).not.toBe(shared.nativeId);

    const [next] = await original.say('Said in the original');
    expect(next.text).not.toContain('Said in the copy');
    expect(await original.exit()).toBe(0);
    expect(readFileSync(shared.logPath, 'utf8')).not.toContain('Said in the copy');
  });
});
