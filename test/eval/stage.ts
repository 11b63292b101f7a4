// Lays out what a scenario's agents would have left behind: their logs, and a repository with uncommitted edits.
import { execFileSync } from 'node:child_process';
import { createLog, type LogProvider, type LogWriter } from '../support/logs/index.ts';
import { CLEAN_GIT_ENV, writeFiles } from '../support/repo.ts';
import type { Step } from './scenario.ts';

const STEP_MS = 5000;
const HOUR_MS = 3_600_000;
const UNCOMMITTED_EDITS = 10;

/** Returns the logs in the order in which they began. */
export function stage(steps: Step[], home: string, cwd: string): LogWriter[] {
  const start = Date.now() - (steps.length + 12) * STEP_MS;
  createRepository(steps, cwd, new Date(start - HOUR_MS));

  const logs: LogWriter[] = [];
  const latest = new Map<LogProvider, LogWriter>();
  let log: LogWriter | undefined;
  for (const [index, step] of steps.entries()) {
    const now = new Date(start + index * STEP_MS);
    if (step.type === 'session') {
      const { provider, shape, resume } = step;
      log = resume ? latest.get(provider) : createLog(provider, { home, cwd, shape, startedAt: now });
      if (!log) throw new Error(`${provider} has no session to resume.`);
      if (!resume) logs.push(log);
      latest.set(provider, log);
    } else {
      if (!log) throw new Error('A conversation begins with "session:".');
      write(log.at(now), step);
    }
  }
  return logs.map((written) => written.save());
}

export function write(log: LogWriter, step: Exclude<Step, { type: 'session' }>): LogWriter {
  switch (step.type) {
    case 'user':
    case 'agent':
    case 'edit':
    case 'compact':
      return log[step.type](step.text);
    case 'mid-turn':
      return log.midTurn(step.text);
    case 'run':
      return log.run(step.text, step.exitCode, step.output);
    case 'unfinished-run':
      return log.unfinished('run', step.text);
    case 'unfinished-edit':
      return log.unfinished('edit', step.text);
    case 'todos':
      return log.plan(step.todos);
    case 'rewind':
      return log.rewind(step.turns);
    case 'interrupt':
      return log.interrupt();
    case 'limit':
      return log.limit(new Date(Date.now() + HOUR_MS));
  }
}

function createRepository(steps: Step[], cwd: string, date: Date): void {
  const env = { ...CLEAN_GIT_ENV, GIT_AUTHOR_DATE: date.toISOString(), GIT_COMMITTER_DATE: date.toISOString() };
  const git = (...args: string[]) => execFileSync('git', args, { cwd, env, stdio: 'pipe' });
  const fill = (paths: string[], text: string) =>
    writeFiles(cwd, Object.fromEntries(paths.map((path) => [path, text])));
  const pathsOf = (type: 'edit' | 'unfinished-edit') => steps.flatMap((step) => (step.type === type ? step.text : []));

  fill(['README.md', ...new Set(pathsOf('edit')), ...pathsOf('unfinished-edit')], 'old\n');
  git('init', '--quiet', '--template=', '--initial-branch=main');
  git('add', '--all');
  git('commit', '--quiet', '--message', 'First commit');
  fill(pathsOf('edit').slice(-UNCOMMITTED_EDITS), 'new\n');
}
