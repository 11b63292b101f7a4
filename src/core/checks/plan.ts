import { selectLatestChecks } from '../../db/checks.ts';
import { type CheckCommand, DEFAULT_CHECK_TIMEOUT_MS } from '../../domain/check.ts';
import { BatonError } from '../../domain/errors.ts';
import type { Project } from '../project/project.ts';
import { loadSettings } from '../project/settings.ts';
import { findImpliedCommand } from './implied.ts';

export interface CheckPlan {
  commands: CheckCommand[];
  /** The manifest that the one command was guessed from, while the user has never run that guess here. Ask first. */
  offeredFrom: string | null;
  notices: string[];
}

const HINT = 'Put a line such as `test: npm test` in .baton.yml.';

/** What `baton check` would run: every check, or the one with this name. */
export async function planChecks(project: Project, name?: string): Promise<CheckPlan> {
  const { root, worktree } = project.location;
  const { checks, notices } = await loadSettings(root);
  const implied = checks.length === 0 ? findImpliedCommand(root) : undefined;
  const all = implied ? [{ name: 'test', command: implied.command, timeoutMs: DEFAULT_CHECK_TIMEOUT_MS }] : checks;
  if (all.length === 0)
    throw new BatonError('no_check', ['This project has no check to run.', ...notices].join(' '), HINT);
  const commands = all.filter((check) => name === undefined || check.name.toLowerCase() === name.toLowerCase());
  if (commands.length === 0) {
    throw new BatonError(
      'not_found',
      `There is no check named "${name}".`,
      `Choose from ${all.map((check) => check.name).join(', ')}.`,
    );
  }
  const accepted = selectLatestChecks(project.db, worktree).some(({ command }) => command === implied?.command);
  return { commands, offeredFrom: implied && !accepted ? implied.manifest : null, notices };
}
