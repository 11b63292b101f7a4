import { execFile, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import which from 'which';
import { Project } from '../../src/core/project/project.ts';
import { shellLine } from '../../src/domain/text.ts';
import { createFolder } from './repo.ts';
import { Terminal } from './terminal.ts';

export const BATON = join(import.meta.dirname, '../../bin/baton.cjs');
const STAND_IN = join(import.meta.dirname, 'stand-in.cjs');

/** See stand-in.cjs. */
export type Step = Partial<{
  /** The one provider that takes this step. */
  only: string;
  write: string;
  text: string;
  run: string[];
  log: string;
  start: 'clear' | 'compact';
  cwd: string;
  skip: 'hooks' | 'log';
  endTurn: true;
  exit: number;
  wait: true | 'forever';
}>;

export interface SandboxOptions {
  providers?: string[];
  /** The only other programs on PATH. */
  programs?: string[];
}

/** A user with an empty home folder and a PATH that holds only stand-in providers. It ends with the test. */
export function createSandbox(cwd: string, options: SandboxOptions = {}) {
  const { providers = ['claude', 'codex'], programs = ['git', 'ps', 'sh', 'stty'] } = options;
  const home = createFolder({}, 'home');
  const bin = join(home, 'bin');
  const record = join(home, 'launches.jsonl');
  mkdirSync(bin);
  for (const program of programs) symlinkSync(which.sync(program), join(bin, program));
  for (const name of providers) {
    const script = `#!/bin/sh\nexec ${shellLine([process.execPath, STAND_IN, name])} "$@"\n`;
    writeFileSync(join(bin, name), script, { mode: 0o755 });
  }
  const env: Record<string, string> = { HOME: home, PATH: bin, LANG: 'C.UTF-8', STAND_IN_RECORD: record };

  const run = (...args: string[]) => {
    const result = spawnSync(process.execPath, [BATON, ...args], { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 26 });
    return { code: result.status, stdout: result.stdout, stderr: result.stderr };
  };
  const open = (args: string[], steps: Step[] = [], size: { columns?: number; rows?: number } = {}) => {
    const withSteps = { ...env, STAND_IN_STEPS: JSON.stringify(steps) };
    const terminal = new Terminal(process.execPath, [BATON, ...args], { cwd, env: withSteps, ...size });
    onTestFinished(() => terminal.close());
    return terminal;
  };
  const launches = () =>
    (existsSync(record) ? readFileSync(record, 'utf8') : '')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));

  return {
    home,
    bin,
    env,
    /** Runs baton without a terminal. */
    run,
    /** Starts baton in a terminal. A stand-in that it launches follows `steps`. */
    open,
    /** What each stand-in was started with and told, oldest first. */
    launches,
    runAsync: (...args: string[]) =>
      new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
        execFile(process.execPath, [BATON, ...args], { cwd, env }, (error, stdout, stderr) =>
          resolve({ code: error?.code ?? 0, stdout, stderr }),
        );
      }),
    /** Runs baton with --json, and throws if it refuses. */
    json(...args: string[]) {
      const { code, stdout, stderr } = run(...args, '--json');
      if (code !== 0) throw new Error(`baton ${args.join(' ')} exited with ${code}: ${stderr}`);
      return JSON.parse(stdout);
    },
    /** Runs a launching command to its end. `launch` is what the last stand-in saw. */
    async launch(args: string[], steps: Step[] = []) {
      const terminal = open(args, steps, { columns: 200 });
      const { exitCode } = await terminal.waitForExit();
      return { code: exitCode, screen: terminal.scrollback(), launch: launches().at(-1) };
    },
    /** Opens the project in this process, as that user. */
    openProject(dir = cwd) {
      for (const name of ['XDG_STATE_HOME', 'XDG_CONFIG_HOME', 'CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'BATON_SESSION']) {
        vi.stubEnv(name, undefined);
      }
      for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
      const project = new Project(dir);
      onTestFinished(() => {
        project.close();
        vi.unstubAllEnvs();
      });
      return project;
    },
  };
}

export type Sandbox = ReturnType<typeof createSandbox>;
