import { type Brief, composeBrief } from '../../domain/brief/compose.ts';
import type { BriefFacts } from '../../domain/brief/facts.ts';
import { splitBrief } from '../../domain/brief/parts.ts';
import { SHELL_SWITCH_PROMPT, SWITCH_PROMPT } from '../../domain/recall/turns.ts';
import type { Installation, LaunchPlan } from '../../providers/provider.ts';
import { selfCommand } from '../../system/self.ts';
import { type FactOptions, gatherFacts } from '../handoffs/facts.ts';
import { findTools } from '../hooks/setup.ts';
import type { Project } from '../project/project.ts';
import { FOLDER_VARIABLES } from '../providers/env.ts';
import { isInheritedConversation } from '../recovery/inherited.ts';
import { PROJECT_VARIABLE, SESSION_VARIABLE } from './binding.ts';
import { briefFile, launchDir } from './launch-dir.ts';
import type { Target } from './target.ts';

const MCP_VARIABLES = [SESSION_VARIABLE, PROJECT_VARIABLE, ...FOLDER_VARIABLES];

export interface Launch extends Target {
  binding: string;
  facts: BriefFacts;
  brief: Brief;
  /** How many parts of the brief baton serves. None, where it would never learn that one arrived. */
  parts: number;
  plan: LaunchPlan;
}

export async function gatherLaunchFacts(
  project: Project,
  { task, input, settings, resume, adoption, provider }: Target,
  capture?: FactOptions['capture'],
): Promise<BriefFacts> {
  return gatherFacts(project, task, {
    ...input,
    settings,
    resume,
    capture,
    conversation: adoption?.conversation,
    tools: await findTools(provider, settings),
  });
}

export async function planLaunch(
  project: Project,
  target: Target,
  options: { dryRun: boolean } & Pick<FactOptions, 'capture'>,
): Promise<Launch> {
  const { input, provider, installation } = target;
  const { root } = project.location;
  const facts = await gatherLaunchFacts(project, target, options.capture);
  const brief = composeBrief(facts);
  const parts = splitBrief(brief.text, provider.capabilities.hookLimit);
  const connected = facts.tools === 'mcp';
  const switchPrompt = connected ? SWITCH_PROMPT : SHELL_SWITCH_PROMPT;
  const binding = crypto.randomUUID();
  const bindingEnv = { [SESSION_VARIABLE]: binding, [PROJECT_VARIABLE]: root };
  const env: Installation['env'] = { ...installation.env, ...bindingEnv };
  const plan = await provider.plan({
    executable: installation.executable,
    env,
    root,
    launchDir: launchDir(project),
    briefFile: briefFile(project),
    brief: brief.text,
    connected,
    resume: target.resume,
    fork: target.resume && isInheritedConversation(project, target.resume),
    prompt: input.prompt || (input.mode === 'switch' ? switchPrompt : undefined),
    nativeArgs: [...(installation.nativeArgs ?? []), ...(input.nativeArgs ?? [])],
    mcpCommand: [...selfCommand(), 'mcp', 'serve'],
    mcpVariables: MCP_VARIABLES.filter((name) => env[name] !== undefined),
    hookCommands: parts.map((_, index) => [...selfCommand(), 'hook', provider.name, String(index + 1)]),
    dryRun: options.dryRun,
  });
  return {
    ...target,
    binding,
    facts,
    brief,
    parts: provider.capabilities.hooks || provider.capabilities.mcp ? parts.length : 0,
    plan: { ...plan, env: { ...plan.env, ...bindingEnv } },
  };
}
