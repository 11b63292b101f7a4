import { existsSync } from 'node:fs';
import { recordConversation } from '../../db/conversations.ts';
import { isPartUnserved } from '../../db/handoffs.ts';
import { locate } from '../../git/locate.ts';
import { detach } from '../../system/detach.ts';
import { servePart } from '../handoffs/deliver.ts';
import { Project } from '../project/project.ts';
import { findBoundSession, PROJECT_VARIABLE } from '../sessions/binding.ts';
import { noteOpened } from '../sessions/launch-dir.ts';
import { checkpointCompaction, type HookCall, serveReground } from './call.ts';

/** A launch's own hook. `part` is the part of the brief that it serves; the first also does all the rest. */
export async function answerLaunchedHook(call: HookCall, part: number): Promise<void> {
  const dir = process.env[PROJECT_VARIABLE];
  if (!dir) return;
  const project = new Project(dir);
  try {
    const { provider, event } = call;
    const session = findBoundSession(project);
    if (session?.provider !== provider.name || isInAnotherRepository(project, event.cwd)) return;
    if (event.kind === 'turn') return detach('turn', project.location.root);
    const subject = { taskId: session.taskId, sessionId: session.id };
    if (event.kind === 'limit') {
      const { rememberLimit } = await import('../limits/allowance.ts');
      return event.limit && rememberLimit(provider, event.conversation.nativeId, event.limit);
    }
    if (event.kind === 'compaction') return await checkpointCompaction(project, subject);
    if (part === 1) {
      project.write((db) => recordConversation(db, session.id, event.conversation));
      if (event.source === 'startup' && isPartUnserved(project.db, session.id, part)) {
        noteOpened(project, event.conversation.nativeId);
      }
    }
    if (provider.capabilities.briefInPlan) {
      if (event.source === 'clear' || event.source === 'compact') await serveReground(project, subject, call);
      return;
    }
    const served = await servePart(project, session, part, call);
    if (!served && part === 1 && event.kind === 'start') await serveReground(project, subject, call);
  } finally {
    project.close();
  }
}

function isInAnotherRepository({ location }: Project, cwd: string | null): boolean {
  if (cwd === null || cwd === location.root || !existsSync(cwd)) return false;
  const repository = locate(cwd);
  // A plain folder may lie inside a repository that is no project, such as one for dotfiles.
  return repository !== undefined && repository.git?.commonDir !== locate(location.root)?.git?.commonDir;
}
