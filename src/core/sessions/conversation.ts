import { selectConversations, selectLastConversation, selectOwners } from '../../db/conversations.ts';
import { selectOpenSession } from '../../db/sessions.ts';
import { BatonError } from '../../domain/errors.ts';
import type { Conversation, Session } from '../../domain/session.ts';
import type { Env, Provider } from '../../providers/provider.ts';
import type { Subject } from '../conversations/outside.ts';
import type { Project } from '../project/project.ts';
import { isInheritedConversation } from '../recovery/inherited.ts';

export function findLastConversation(project: Project, taskId: number, provider: Provider): Conversation | undefined {
  return selectLastConversation(project.db, { taskId, worktree: project.location.worktree, provider: provider.name });
}

export interface ConversationRequest extends Subject {
  provider: Provider;
  env: Env;
  /** The session whose conversation is wanted; absent for the provider's last. */
  session?: Session;
  /** Whether to refuse when there never was one. */
  required: boolean;
}

/** Those that an open session began without a turn. Its end will note that, but a dry run cannot wait for it. */
function findUnused(project: Project, provider: Provider, env: Env): string[] {
  const open = selectOpenSession(project.db, project.location.worktree);
  return (open?.provider === provider.name ? selectConversations(project.db, open.id) : [])
    .filter((one) => !provider.findLog(one, env) && selectOwners(project.db, one.nativeId).length === 1)
    .map(({ nativeId }) => nativeId);
}

/** The conversation to continue, or undefined for a new one. One that was deleted is never quietly replaced. */
export function chooseConversation(project: Project, request: ConversationRequest): Conversation | undefined {
  const { provider, session, adoption, task } = request;
  if (provider.capabilities.resume === null) {
    if (!request.required) return undefined;
    const message = `baton cannot resume a conversation in ${provider.label}.`;
    throw new BatonError(
      'no_conversation',
      message,
      `\`baton switch ${provider.name}\` starts a new one with the brief.`,
    );
  }
  if (adoption?.conversation.provider === provider.name) return adoption.conversation;
  const except = findUnused(project, provider, request.env);
  const conversation = session
    ? selectConversations(project.db, session.id).findLast(({ nativeId }) => !except.includes(nativeId))
    : selectLastConversation(project.db, {
        taskId: task.id,
        worktree: project.location.worktree,
        provider: provider.name,
        except,
      });
  const hint = `\`baton switch ${provider.name} --new-session\` starts a new one with the brief.`;
  if (!conversation) {
    if (!request.required) return undefined;
    const where = session ? `in session ${session.id}` : 'for this task';
    throw new BatonError('no_conversation', `${provider.label} has no conversation ${where}.`, hint);
  }
  if (!provider.capabilities.forks && isInheritedConversation(project, conversation)) {
    const message = `${provider.label}'s conversation belongs to the repository that this one was copied from.`;
    throw new BatonError('conversation_gone', message, hint);
  }
  const logPath = provider.findLog(conversation, request.env);
  if (logPath) return { ...conversation, logPath };
  const message = `${provider.label}'s conversation ${conversation.nativeId} is gone. The task is intact.`;
  throw new BatonError('conversation_gone', message, hint);
}
