import { recordConversation } from '../../db/conversations.ts';
import { insertHandoff } from '../../db/handoffs.ts';
import { insertSession, saveSession, selectOpenSession } from '../../db/sessions.ts';
import { asBatonError, BatonError } from '../../domain/errors.ts';
import type { Exit, Session } from '../../domain/session.ts';
import { now } from '../../system/clock.ts';
import { runInTerminal } from '../../system/handover.ts';
import { type Capture, type CaptureOptions, captureWorktree, recordCheckpoint } from '../checkpoints/capture.ts';
import type { Project } from '../project/project.ts';
import { activeTaskId } from '../tasks/read.ts';
import { activateTask } from '../tasks/status.ts';
import { endSession, finishSession, type SessionOutcome } from './finish.ts';
import { holdWorktree } from './holder.ts';
import { removeLaunchDir, writeLaunchDir } from './launch-dir.ts';
import { findTarget, type Launch, type LaunchInput, planLaunch } from './plan.ts';

export interface LaunchOptions extends CaptureOptions {
  /** Gives up the terminal around `run`. It is called only once nothing can refuse the launch any more. */
  lendTerminal?: (run: () => Promise<Exit>, launch: Launch) => Promise<Exit>;
}

function openSession(project: Project, launch: Launch, capture: Capture | undefined): Session {
  const { task, provider, binding, facts, brief } = launch;
  const { worktree } = project.location;
  return project.write((db) => {
    const startedAt = now();
    const session = insertSession(db, { taskId: task.id, worktree, provider: provider.name, binding, startedAt });
    const nativeId = launch.plan.nativeId;
    const conversation = launch.resume ?? (nativeId ? { nativeId, logPath: null } : undefined);
    if (conversation) recordConversation(db, session.id, conversation);
    const handoff = {
      fromSessionId: facts.previous?.id ?? null,
      toSessionId: session.id,
      bytes: brief.bytes,
      journalPosition: facts.journal.at(-1)?.id ?? 0,
      note: facts.note,
    };
    insertHandoff(db, handoff, launch.parts);
    if (capture)
      recordCheckpoint(db, capture, { taskId: task.id, sessionId: session.id, kind: 'start', createdAt: startedAt });
    return session;
  });
}

async function runProvider(project: Project, launch: Launch, session: Session): Promise<Exit> {
  const { provider, installation, plan } = launch;
  const command = {
    executable: installation.executable,
    args: plan.args,
    cwd: project.location.root,
    env: { ...installation.env, ...plan.env },
  };
  try {
    return await runInTerminal(command, (pid) => project.write((db) => saveSession(db, { ...session, pid })));
  } catch (error) {
    endSession(project, launch, session.id, { status: 'failed' });
    const message = `${provider.label} could not be started: ${asBatonError(error).message}.`;
    throw new BatonError('launch_failed', message, `Check that \`${provider.command}\` runs by itself.`, {
      cause: error,
    });
  }
}

/** Whoever left a session open is gone, or the worktree could not have been taken. When it ended is unknown. */
function closeLostSession(project: Project): void {
  const lost = selectOpenSession(project.db, project.location.worktree);
  if (lost) project.write((db) => saveSession(db, { ...lost, status: 'lost' }));
}

/** Starts the task's next session with the current brief, and resolves when its provider has exited. */
export async function launchSession(
  project: Project,
  input: LaunchInput,
  options: LaunchOptions = {},
): Promise<SessionOutcome> {
  const { lendTerminal = (run) => run() } = options;
  const target = await findTarget(project, input);
  const lock = holdWorktree(project);
  try {
    closeLostSession(project);
    const notices = [...target.settings.notices];
    const [launch, capture] = await Promise.all([
      planLaunch(project, target, false),
      captureWorktree(project, options).catch((error): undefined => {
        notices.push(`No checkpoint was taken before the session: ${asBatonError(error).message}`);
      }),
    ]);
    if (activeTaskId(project) !== target.task.id) await activateTask(project, target.task.id);
    writeLaunchDir(project, launch.brief.text, launch.plan.files);
    const session = openSession(project, launch, capture);
    const exit = await lendTerminal(() => runProvider(project, launch, session), launch);
    return await finishSession(project, launch, session.id, exit, notices);
  } finally {
    removeLaunchDir(project);
    lock.release();
  }
}
