import * as z from 'zod';
import { selectOwners } from '../../db/conversations.ts';
import { selectLastSession } from '../../db/sessions.ts';
import { BatonError } from '../../domain/errors.ts';
import type { Conversation, Session } from '../../domain/session.ts';
import type { Installation, Provider } from '../../providers/provider.ts';
import type { Settings } from '../../system/settings.ts';
import { draftAdoption } from '../conversations/adoption.ts';
import { requireLogs, requireNativeConversation } from '../conversations/native.ts';
import { findSubject, OUTSIDE_CHOICES, type Subject } from '../conversations/outside.ts';
import { switchesAfresh } from '../hooks/setup.ts';
import { parseInput, storedText } from '../input.ts';
import type { Project } from '../project/project.ts';
import { loadSettings } from '../project/settings.ts';
import { findInstallation, requireInstallation } from '../providers/installation.ts';
import { requireProvider } from '../providers/known.ts';
import { findActiveTask, requireOpenTask, requireTask } from '../tasks/read.ts';
import { chooseConversation } from './conversation.ts';
import { requireSession } from './read.ts';

/** Well under the 128 KB that Linux allows one argument, in any script. */
const MAX_PROMPT_LENGTH = 30_000;

export const launchInput = z.object({
  /** `run` opens a new conversation and `resume` an old one, both idle. `switch` sets the provider to work. */
  mode: z.enum(['run', 'switch', 'resume']),
  /** Absent for that of `session`, or else of the task's last session. */
  provider: z.string().optional(),
  /** Continues this session's conversation, and its task. Text names a conversation by the provider's own id. */
  session: z.union([z.int(), z.string()]).optional(),
  newSession: z.boolean().optional(),
  fromSession: z.int().optional(),
  note: storedText().optional(),
  prompt: z.string().max(MAX_PROMPT_LENGTH, `is longer than ${MAX_PROMPT_LENGTH} characters`).optional(),
  nativeArgs: z.array(z.string()).optional(),
  /** Who takes over on a limit, in order. Absent for the settings' list; empty for nobody. */
  relay: z.array(z.string()).optional(),
  relayWait: z.boolean().optional(),
  relayRounds: z.int().min(1).optional(),
  /** The answers to a launch's questions. */
  outside: z.enum(OUTSIDE_CHOICES).optional(),
  endAgent: z.boolean().optional(),
  acceptBranch: z.boolean().optional(),
});

export type LaunchInput = z.input<typeof launchInput>;

/** Who is to work on what. Finding it out changes nothing. */
export interface Target extends Subject {
  input: z.output<typeof launchInput>;
  provider: Provider;
  installation: Installation;
  settings: Settings;
  /** The session whose conversation was asked for. */
  session?: Session;
  resume: Conversation | undefined;
  /** Whether a limit is to end the session, so that a relay can go on. */
  relays?: boolean;
}

function subjectOfSession(project: Project, id: number): Subject & { session: Session } {
  const session = requireSession(project, id);
  return { task: requireOpenTask(project, session.taskId), session };
}

async function chooseSubject(
  project: Project,
  settings: Settings,
  input: Target['input'],
): Promise<Subject & { session?: Session }> {
  const { session, mode, outside: choice } = input;
  if (typeof session === 'number') return subjectOfSession(project, session);
  if (session === undefined) {
    // `run` asks for a fresh start, which an old conversation is not.
    if (mode === 'run') requireTask(project);
    const provider = mode === 'resume' && input.provider ? requireProvider(input.provider, settings).name : undefined;
    return findSubject(project, settings, { choice, provider });
  }
  const conversation = await requireNativeConversation(project, settings, session);
  const owner = selectOwners(project.db, conversation.nativeId)[0]?.sessionId;
  if (owner !== undefined) return subjectOfSession(project, owner);
  const task = choice === 'attach' ? findActiveTask(project) : undefined;
  const adoption = task ? { conversation, task, makesTask: false } : await draftAdoption(project, conversation);
  return { task: adoption.task, adoption };
}

function chooseProvider(
  project: Project,
  settings: Settings,
  input: Target['input'],
  subject: Subject & { session?: Session },
): Provider {
  const { task, session, adoption } = subject;
  const named = session?.provider ?? (input.session === undefined ? undefined : adoption?.conversation.provider);
  const last = (adoption?.conversation ?? selectLastSession(project.db, task.id) ?? subject.outside)?.provider;
  const chosen = input.provider ?? named ?? last;
  if (chosen === undefined) {
    throw new BatonError(
      'no_conversation',
      `No provider has worked on task ${task.id} yet.`,
      'Try `baton run <provider>`.',
    );
  }
  const provider = requireProvider(chosen, settings);
  if (named === undefined || named === provider.name) return provider;
  const hint = `Try \`baton resume --session ${input.session}\`.`;
  throw new BatonError('bad_input', `Session ${input.session} is ${named}'s, not ${provider.name}'s.`, hint);
}

/** A relay that would fail hours from now, with nobody watching, is refused at the start. */
function checkRelay({ relay }: Target['input'], settings: Settings): boolean {
  const names = relay ?? settings.relay.providers;
  if (names.length === 0) return false;
  requireLogs(settings);
  const missing = names.map((name) => requireProvider(name, settings)).find((one) => !findInstallation(one, settings));
  if (!missing) return true;
  throw new BatonError(
    'provider_missing',
    `The relay names ${missing.label}, which is not installed: \`${missing.command}\` is not on PATH.`,
    `Install it, take it out of ${relay ? '--relay' : '`relay` in config.yml'}, or add --no-relay.`,
  );
}

export async function findTarget(project: Project, rawInput: LaunchInput): Promise<Target> {
  const input = parseInput(launchInput, rawInput);
  const settings = await loadSettings(project.location.root);
  // A mistyped name is the first thing to hear about.
  if (input.provider !== undefined) requireProvider(input.provider, settings);
  const subject = await chooseSubject(project, settings, input);
  const provider = chooseProvider(project, settings, input, subject);
  const installation = requireInstallation(provider, settings);
  // Attaching the outside conversation may yet give it one to resume.
  const undecided =
    subject.outside !== undefined && input.outside === undefined && provider.capabilities.resume !== null;
  const required = (input.mode === 'resume' && !undecided) || input.session !== undefined;
  const afresh = input.mode === 'switch' && !required && (await switchesAfresh(provider, settings));
  const resume =
    input.mode === 'run' || input.newSession || afresh
      ? undefined
      : chooseConversation(project, { ...subject, provider, env: installation.env, required });
  return { ...subject, input, provider, installation, settings, resume, relays: checkRelay(input, settings) };
}
