import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { KEYS } from '../../support/terminal.ts';
import { Agent } from './support/agent.ts';
import { PROVIDER_NAMES, showSession } from './support/launch.ts';
import { promptScreen } from './support/prompt-screen.ts';
import { BATON, createTaskWorld, type World } from './support/world.ts';

/** An interactive shell with job control. It has no line editor, which would set the terminal up by itself. */
async function openShell(world: World) {
  Object.assign(world.env, { PS1: 'shell> ', BATON });
  const terminal = world.open('bash', '--norc', '--noprofile', '--noediting');
  const prompt = () => terminal.waitFor(/shell>$/);
  await prompt();
  return { terminal, prompt, enter: (line: string) => terminal.type(line + KEYS.enter) };
}

function processesOnTerminalOf(pid: number): string[] {
  const ps = (...args: string[]) => execFileSync('ps', args, { encoding: 'utf8' }).trim();
  return ps('-o', 'stat=', '-o', 'comm=', '-t', ps('-o', 'tty=', '-p', String(pid)))
    .split('\n')
    .filter((line) => !line.startsWith('Z'));
}

describe.each(PROVIDER_NAMES)('%s', (provider) => {
  test('killed with SIGKILL leaves the terminal as it was', async () => {
    const world = await createTaskWorld();
    const { terminal, prompt, enter } = await openShell(world);
    const modes = terminal.modes();
    // One line of a script, because an interactive shell repairs the settings between commands.
    enter(
      `sh -c 'was=$(stty -g); node "$BATON" run ${provider}; echo "exit $?"; [ $was = $(stty -g) ] && echo same $((6*7))'`,
    );
    await new Agent(terminal, world.model).say('Hello there');
    expect(terminal.modes()).not.toEqual(modes);

    process.kill((await showSession(world, 1)).pid, 'SIGKILL');
    await prompt();
    expect(terminal.screen()).toMatch(/exit 137\nsame 42/);
    expect(terminal.modes()).toEqual(modes);
    await expect.poll(() => processesOnTerminalOf(terminal.pid)).toEqual([expect.stringContaining('bash')]);
    enter('echo keys $((6*7))');
    await terminal.waitFor('keys 42');
    expect(await showSession(world, 1)).toMatchObject({ signal: 'SIGKILL', lastCheckpoint: { kind: 'exit' } });
  });

  test('stops on Ctrl-Z and carries on after fg', async () => {
    const world = await createTaskWorld();
    const { terminal, prompt, enter } = await openShell(world);
    const modes = terminal.modes();
    const agent = new Agent(terminal, world.model);
    enter(`node "$BATON" run ${provider}`);
    await agent.say('Before the pause');

    terminal.type(KEYS.ctrlZ);
    await terminal.waitFor('Stopped');
    await prompt();
    enter('echo keys $((6*7))');
    await terminal.waitFor('keys 42');
    enter('fg');
    await terminal.waitFor(promptScreen.idle);
    expect((await agent.say('After the pause'))[0].text).toContain('Before the pause');
    await agent.submit('/exit');
    await prompt();
    expect(terminal.modes()).toEqual(modes);
    expect(await showSession(world, 1)).toMatchObject({ status: 'ended', exitCode: 0 });
  });
});
