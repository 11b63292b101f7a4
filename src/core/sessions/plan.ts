import * as z from 'zod';
import { selectLastSession } from '../../db/sessions.ts';
import { type Brief, composeBrief } from '../../domain/brief/compose.ts';
import type { BriefFacts } from '../../domain/brief/facts.ts';
import { splitBrief } from '../../domain/brief/parts.ts';
import { BatonError } from '../../domain/errors.ts';
import type { Conversation, Session } from '../../domain/session.ts';
import type { Task } from '../../domain/task.ts';
import type { Installation, LaunchPlan, Provider } from '../../providers/provider.ts';
import { findProvider } from '../../providers/registry.ts';
import { selfCommand } from '../../system/self.ts';
import { loadSettings, type Settings } from '../../system/settings.ts';
import { gatherFacts } from '../handoffs/facts.ts';
import { parseInput, storedText } from '../input.ts';
import type { Project } from '../project/project.ts';
import { requireInstallation } from '../providers/installation.ts';
import { requireOpenTask } from '../tasks/read.ts';
import { PROJECT_VARIABLE, SESSION_VARIABLE } from './binding.ts';
import { chooseConversation } from './conversation.ts';
import { findHolder, heldError, isLive } from './holder.ts';
import { launchDir } from './launch-dir.ts';
import { requireSession } from './read.ts';

/** Fixed and short, since anyone on the machine can read a program's arguments. */
export const SWITCH_PROMPT =
  "Carry on with the task in the baton brief. If you see no brief, call baton's get_handoff_context tool first.";

/** Well under the 128 KB that Linux allows one argument, in any script. */
const MAX_PROMPT_LENGTH = 30_000;

/** Where baton keeps things, for a provider that filters its MCP servers' environment. */
const MCP_VARIABLES = [SESSION_VARIABLE, PROJECT_VARIABLE, 'XDG_STATE_HOME', 'XDG_CONFIG_HOME', 'XDG_CACHE_HOME'];

export const launchInput = z.object({
  /** `run` opens a new conversation and `resume` an old one, both idle. `switch` sets the provider to work. */
  mode: z.enum(['run', 'switch', 'resume']),
  /** Absent for that of `session`, or else of the task's last session. */
  provider: z.string().optional(),
  /** Continues this session's conversation, and its task. */
  session: z.int().optional(),
  newSession: z.boolean().optional(),
  fromSession: z.int().optional(),
  note: storedText().optional(),
  prompt: z.string().max(MAX_PROMPT_LENGTH, `is longer than ${MAX_PROMPT_LENGTH} characters`).optional(),
  nativeArgs: z.array(z.string()).optional(),
});

export type LaunchInput = z.input<typeof launchInput>;

/** Who is to work on what. Finding it out changes nothing, and raises every refusal that can be foreseen. */
export interface Target {
  input: z.output<typeof launchInput>;
  task: Task;
  provider: Provider;
  installation: Installation;
  settings: Settings;
  resume: Conversation | undefined;
}

export interface Launch extends Target {
  binding: string;
  facts: BriefFacts;
  brief: Brief;
  parts: number;
  plan: LaunchPlan;
}

function chooseProvider(
  project: Project,
  task: Task,
  name: string | undefined,
  session: Session | undefined,
): Provider {
  const chosen = name ?? session?.provider ?? selectLastSession(project.db, task.id)?.provider;
  if (chosen === undefined) {
    throw new BatonError(
      'no_conversation',
      `No provider has worked on task ${task.id} yet.`,
      'Try `baton run <provider>`.',
    );
  }
  const provider = findProvider(chosen);
  if (!session || session.provider === provider.name) return provider;
  const hint = `Try \`baton resume --session ${session.id}\`.`;
  throw new BatonError('bad_input', `Session ${session.id} is ${session.provider}'s, not ${provider.name}'s.`, hint);
}

export async function findTarget(project: Project, rawInput: LaunchInput): Promise<Target> {
  const input = parseInput(launchInput, rawInput);
  // A mistyped name is the first thing to hear about.
  if (input.provider !== undefined) findProvider(input.provider);
  const session = input.session === undefined ? undefined : requireSession(project, input.session);
  const task = requireOpenTask(project, session?.taskId);
  const provider = chooseProvider(project, task, input.provider, session);
  const settings = await loadSettings(project.location.root);
  const installation = requireInstallation(provider, settings);
  const holder = session && isLive(project, session) ? session : findHolder(project);
  if (holder) throw heldError(holder);
  const required = input.mode === 'resume' || session !== undefined;
  const resume =
    input.mode === 'run' || input.newSession
      ? undefined
      : chooseConversation(project, { taskId: task.id, provider, env: installation.env, session, required });
  return { input, task, provider, installation, settings, resume };
}

export async function planLaunch(project: Project, target: Target, dryRun: boolean): Promise<Launch> {
  const { input, provider, installation } = target;
  const { root } = project.location;
  const facts = await gatherFacts(project, target.task, { ...input, tools: 'mcp' });
  const brief = composeBrief(facts);
  const parts = splitBrief(brief.text, provider.capabilities.hookLimit);
  const binding = crypto.randomUUID();
  const bindingEnv = { [SESSION_VARIABLE]: binding, [PROJECT_VARIABLE]: root };
  const env: Installation['env'] = { ...installation.env, ...bindingEnv };
  const plan = await provider.plan({
    executable: installation.executable,
    env,
    root,
    launchDir: launchDir(project),
    resume: target.resume,
    prompt: input.prompt || (input.mode === 'switch' ? SWITCH_PROMPT : undefined),
    nativeArgs: [...(installation.nativeArgs ?? []), ...(input.nativeArgs ?? [])],
    mcpCommand: [...selfCommand(), 'mcp', 'serve'],
    mcpVariables: MCP_VARIABLES.filter((name) => env[name] !== undefined),
    hookCommands: parts.map((_, index) => [...selfCommand(), 'hook', provider.name, String(index + 1)]),
    dryRun,
  });
  return {
    ...target,
    binding,
    facts,
    brief,
    parts: parts.length,
    plan: { ...plan, env: { ...plan.env, ...bindingEnv } },
  };
}
