import { BatonError } from '../../domain/errors.ts';
import type { NativeConversation } from '../../domain/log/events.ts';
import type { Project } from '../project/project.ts';
import { loadSettings } from '../project/settings.ts';
import { requireOpenTask } from '../tasks/read.ts';
import { type Adoption, draftAdoption, refuseIfOwned, storeAdoption } from './adoption.ts';
import { listNativeConversations, requireLogs, requireNativeConversation } from './native.ts';

export interface Adopted extends Adoption {
  /** The new session's id. */
  id: number;
}

/** The conversation with this id, or else this worktree's latest, if it belongs to no task. */
export async function findAdoptable(project: Project, nativeId: string | undefined): Promise<NativeConversation> {
  const settings = await loadSettings(project.location.root);
  requireLogs(settings);
  const conversation =
    nativeId === undefined
      ? (await listNativeConversations(project, { limit: 1 }, settings))[0]
      : await requireNativeConversation(project, settings, nativeId);
  if (!conversation) {
    throw new BatonError(
      'not_found',
      'This worktree has no conversation outside a task.',
      '`baton session list` shows all.',
    );
  }
  refuseIfOwned(project.db, conversation);
  return conversation;
}

/** Makes a task from a conversation that was started without baton, or attaches it to the active task. */
export async function adoptConversation(
  project: Project,
  input: { nativeId?: string; attach?: boolean },
): Promise<Adopted> {
  const conversation = await findAdoptable(project, input.nativeId);
  const adoption = input.attach
    ? { conversation, task: requireOpenTask(project), makesTask: false }
    : await draftAdoption(project, conversation);
  const { task, sessionId } = project.write((db) => storeAdoption(db, project.location.worktree, adoption));
  return { id: sessionId, ...adoption, task };
}
