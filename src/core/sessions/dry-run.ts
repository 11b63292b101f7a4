import type { Brief } from '../../domain/brief/compose.ts';
import { warningsOf } from '../../domain/brief/frame.ts';
import { maskSecrets } from '../../domain/secrets.ts';
import { describeSubject } from '../conversations/describe.ts';
import { limitWarnings } from '../limits/warnings.ts';
import type { Project } from '../project/project.ts';
import { findOutgoingAgents } from './outgoing.ts';
import { planLaunch } from './plan.ts';
import { findTarget, type LaunchInput } from './target.ts';

export interface DryRun {
  taskId: number;
  provider: string;
  /** The id of the conversation that it would continue. */
  resumes: string | null;
  cwd: string;
  argv: string[];
  /** What baton adds to the environment. Values from the user's settings are not shown. */
  env: Record<string, string>;
  files: Record<string, string>;
  brief: Brief;
  notices: string[];
}

function mapValues(record: Record<string, string>, change: (value: string) => string): Record<string, string> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

/** Everything that a launch would do, with nothing started or stored. */
export async function dryRunLaunch(project: Project, input: LaunchInput): Promise<DryRun> {
  const target = await findTarget(project, input);
  const outgoing = await findOutgoingAgents(project, target);
  const { task, provider, installation, settings, resume, plan, brief, facts } = await planLaunch(project, target, {
    dryRun: true,
  });
  return {
    taskId: task.id,
    provider: provider.name,
    resumes: resume?.nativeId ?? null,
    cwd: plan.cwd ?? project.location.root,
    argv: [installation.executable, ...plan.args].map(maskSecrets),
    env: {
      // A plan may build on a variable of the user's, and that may hold a key.
      ...mapValues(plan.env, maskSecrets),
      ...mapValues(settings.providers[provider.name]?.env ?? {}, () => '[from config.yml]'),
    },
    files: mapValues(plan.files, maskSecrets),
    brief,
    notices: [
      ...describeSubject(target, input.outside),
      ...outgoing.map(({ question }) => question.message),
      ...warningsOf(facts),
      ...limitWarnings(target),
      ...settings.notices,
    ],
  };
}
