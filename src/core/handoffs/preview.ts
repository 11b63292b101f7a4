import * as z from 'zod';
import { BRIEF_BUDGET, type Brief, composeBrief, NO_BUDGET } from '../../domain/brief/compose.ts';
import { warningsOf } from '../../domain/brief/frame.ts';
import { asBatonError } from '../../domain/errors.ts';
import type { Conversation } from '../../domain/session.ts';
import type { Provider } from '../../providers/provider.ts';
import type { Settings } from '../../system/settings.ts';
import { describeSubject } from '../conversations/describe.ts';
import { findSubject, OUTSIDE_CHOICES, type Subject } from '../conversations/outside.ts';
import { findTools, switchesAfresh } from '../hooks/setup.ts';
import { parseInput, storedText } from '../input.ts';
import type { Project } from '../project/project.ts';
import { loadSettings } from '../project/settings.ts';
import { providerEnv } from '../providers/env.ts';
import { requireProvider } from '../providers/known.ts';
import { chooseConversation } from '../sessions/conversation.ts';
import { requireTask } from '../tasks/read.ts';
import { gatherFacts } from './facts.ts';

export const previewBriefInput = z
  .object({
    /** Absent for the active task, or the one that a switch would make from the latest conversation. */
    taskId: z.int(),
    /** Absent for an agent that baton does not launch. */
    provider: z.string(),
    fromSession: z.int(),
    /** Previews for a new conversation, although the provider has one to come back to. */
    newSession: z.boolean(),
    outside: z.enum(OUTSIDE_CHOICES),
    note: storedText(),
    budget: z.int().positive(),
    /** Leaves nothing out, whatever the size. */
    full: z.boolean(),
  })
  .partial();

export interface BriefPreview extends Brief {
  taskId: number;
  provider: string | null;
  /** Null for a full brief. */
  budget: number | null;
  /** Drift, and logs that could not be read. The text holds them too. */
  warnings: string[];
  /** For the user alone: what a switch would adopt or ask. */
  notices: string[];
}

/** A deleted conversation can only be followed by a new one, so that is what is previewed. */
function findResumed(
  project: Project,
  subject: Subject,
  provider: Provider,
  settings: Settings,
): Conversation | undefined {
  try {
    return chooseConversation(project, { ...subject, provider, env: providerEnv(provider, settings), required: false });
  } catch (error) {
    if (asBatonError(error).code === 'conversation_gone') return undefined;
    throw error;
  }
}

/** The brief that a switch would deliver now. Writes nothing. `bound` says that a launched session is reading. */
export async function previewBrief(
  project: Project,
  input: z.input<typeof previewBriefInput>,
  bound = false,
): Promise<BriefPreview> {
  const { taskId, full, newSession, outside, budget = BRIEF_BUDGET, ...options } = parseInput(previewBriefInput, input);
  const settings = await loadSettings(project.location.root);
  const provider = options.provider === undefined ? undefined : requireProvider(options.provider, settings);
  const subject: Subject =
    taskId === undefined
      ? await findSubject(project, settings, { choice: outside })
      : { task: requireTask(project, taskId) };
  const resumes = provider && !newSession && !full && !(await switchesAfresh(provider, settings));
  const facts = await gatherFacts(project, subject.task, {
    ...options,
    settings,
    conversation: subject.adoption?.conversation,
    resume: resumes ? findResumed(project, subject, provider, settings) : undefined,
    acceptBranch: bound,
    tools: bound ? 'mcp' : provider ? await findTools(provider, settings) : 'cli',
  });
  return {
    taskId: subject.task.id,
    provider: provider?.name ?? null,
    budget: full ? null : budget,
    ...composeBrief(facts, full ? NO_BUDGET : budget),
    warnings: warningsOf(facts),
    notices: describeSubject(subject, outside),
  };
}
