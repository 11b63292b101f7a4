import { ignoreConversation, recordConversation } from '../../db/conversations.ts';
import { insertHandoff } from '../../db/handoffs.ts';
import { insertSession, saveSession } from '../../db/sessions.ts';
import { asBatonError, BatonError } from '../../domain/errors.ts';
import type { Exit, Session } from '../../domain/session.ts';
import { now } from '../../system/clock.ts';
import { runInTerminal } from '../../system/handover.ts';
import { ownProcessGroup } from '../../system/liveness.ts';
import { type Capture, type CaptureOptions, captureWorktree, recordCheckpoint } from '../checkpoints/capture.ts';
import { storeAdoption } from '../conversations/adoption.ts';
import { adviseSetup } from '../hooks/setup.ts';
import type { Project } from '../project/project.ts';
import { startCheckup } from '../providers/checkup.ts';
import { describeRecovered } from '../recovery/describe.ts';
import { reconcile, reconcileHeld } from '../recovery/reconcile.ts';
import { RelayGuard } from '../relay/guard.ts';
import { refuseInterruptedRestore } from '../restore/interrupted.ts';
import { appendEntries, drafts, THE_USER } from '../tasks/journal.ts';
import { activeTaskId } from '../tasks/read.ts';
import { activateTask } from '../tasks/status.ts';
import { failSession, finishSession, type SessionOutcome } from './finish.ts';
import { holdWorktree } from './holder.ts';
import { removeLaunchDir, writeLaunchDir } from './launch-dir.ts';
import { findOutgoingAgents } from './outgoing.ts';
import { gatherLaunchFacts, type Launch, planLaunch } from './plan.ts';
import { outsideQuestion, requireSameBranch } from './questions.ts';
import { findTarget, type LaunchInput, type Target } from './target.ts';

export interface LaunchOptions extends CaptureOptions {
  /** The outgoing agent is being ended, which can take seconds. */
  onEnding?: () => void;
  /** Gives up the terminal around `run`. It is called only once nothing can refuse the launch any more. */
  lendTerminal?: (run: () => Promise<Exit>, launch: Launch) => Promise<Exit>;
}

function openSession(project: Project, launch: Launch, capture: Capture | undefined): Session {
  const { provider, binding, facts, brief, adoption, outside } = launch;
  const { worktree } = project.location;
  const group = ownProcessGroup();
  return project.write((db) => {
    // Recovery deletes the folder only in a transaction of its own, so the two cannot cross.
    writeLaunchDir(project, brief.text, launch.plan.files);
    const startedAt = now();
    const adopted = adoption && storeAdoption(db, worktree, adoption);
    const { task } = adopted ?? launch;
    if (outside && launch.input.outside === 'ignore') ignoreConversation(db, outside.nativeId);
    const session = insertSession(
      db,
      {
        taskId: task.id,
        worktree,
        provider: provider.name,
        status: 'running',
        binding,
        startedAt,
      },
      group,
    );
    const { nativeId } = launch.plan;
    const logPath = launch.resume && launch.resume.nativeId === nativeId ? launch.resume.logPath : null;
    if (nativeId) recordConversation(db, session.id, { nativeId, logPath });
    const [note] = appendEntries(db, task.id, drafts('note', facts.note ? [facts.note] : []), THE_USER);
    const handoff = {
      fromSessionId: adopted?.sessionId ?? facts.previous?.id ?? null,
      toSessionId: session.id,
      bytes: brief.bytes,
      journalPosition: (note ?? facts.journal.at(-1))?.id ?? 0,
      note: facts.note,
    };
    insertHandoff(db, handoff, launch.parts);
    if (capture)
      recordCheckpoint(db, capture, { taskId: task.id, sessionId: session.id, kind: 'start', createdAt: startedAt });
    return session;
  });
}

async function runProvider(
  project: Project,
  launch: Launch,
  session: Session,
  onSpawn: (pid: number) => void,
): Promise<Exit> {
  const { provider, installation, plan } = launch;
  const command = {
    executable: installation.executable,
    args: plan.args,
    cwd: plan.cwd ?? project.location.root,
    env: { ...installation.env, ...plan.env },
  };
  try {
    return await runInTerminal(command, (pid) => {
      project.write((db) => saveSession(db, { ...session, pid }));
      onSpawn(pid);
    });
  } catch (error) {
    failSession(project, launch, session);
    const message = `${provider.label} could not be started: ${asBatonError(error).message}.`;
    throw new BatonError('launch_failed', message, `Check that \`${provider.command}\` runs by itself.`, {
      cause: error,
    });
  }
}

async function clearTheWay(project: Project, target: Target, { onEnding }: LaunchOptions): Promise<void> {
  const { task, outside, input } = target;
  if (outside && input.outside === undefined) throw outsideQuestion(task, outside);
  const agents = await findOutgoingAgents(project, target);
  if (!agents[0]) return;
  if (!input.endAgent) throw agents[0].question;
  // Nobody is ended for a launch that would then be refused.
  requireSameBranch(await gatherLaunchFacts(project, target));
  onEnding?.();
  await Promise.all(agents.map((agent) => agent.end()));
}

/**
 * Starts the task's next session with the current brief, and resolves when its provider has exited.
 * It throws a `Question` where the user has something to decide; call it again with the answer.
 */
export async function launchSession(
  project: Project,
  input: LaunchInput,
  options: LaunchOptions = {},
): Promise<SessionOutcome> {
  const { lendTerminal = (run) => run() } = options;
  const recovered = await reconcile(project, options);
  refuseInterruptedRestore(project);
  const target = await findTarget(project, input);
  await clearTheWay(project, target, options);
  const lock = holdWorktree(project);
  try {
    refuseInterruptedRestore(project, { held: true });
    // An agent that outlived its baton may have gone only now.
    recovered.push(...(await reconcileHeld(project, options)));
    const notices = [...recovered.map(describeRecovered), ...target.settings.notices];
    const capture = captureWorktree(project, options).catch((error): undefined => {
      notices.push(`No checkpoint was taken before the session: ${asBatonError(error).message}`);
    });
    const launch = await planLaunch(project, target, { dryRun: false, capture }).finally(() => capture);
    requireSameBranch(launch.facts);
    if (!target.adoption && activeTaskId(project) !== target.task.id) await activateTask(project, target.task.id);
    const session = openSession(project, launch, await capture);
    notices.push(...adviseSetup(launch.provider, launch.facts.tools));
    const guard = new RelayGuard(project, launch, session);
    let finishCheckup = async (): Promise<string[]> => [];
    const onSpawn = (pid: number): void => {
      if (launch.relays) guard.watch(pid);
      finishCheckup = startCheckup(launch.provider, launch.installation);
    };
    const exit = await lendTerminal(() => runProvider(project, launch, session, onSpawn), launch).finally(() =>
      guard.stop(),
    );
    const outcome = await finishSession(project, launch, session.id, exit, notices, guard.endedFor);
    return { ...outcome, notices: [...outcome.notices, ...(await finishCheckup())] };
  } finally {
    removeLaunchDir(project);
    lock.release();
  }
}
