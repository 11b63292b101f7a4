import type { Skim } from '../../domain/log/events.ts';
import { latestRuns, type ObservedRun } from '../../domain/recall/runs.ts';
import { readLogs } from '../conversations/read-logs.ts';
import { taskSources } from '../conversations/sources.ts';
import type { Project } from '../project/project.ts';
import { loadSettings } from '../project/settings.ts';

/** A test run that baton did not make, but that a provider's log shows. */
export interface ObservedResult {
  command: string;
  result: ObservedRun['result'];
  exitCode: number | null;
  provider: string;
  at: string;
  /** How many files the log shows as edited after it. */
  editedSince: number;
}

const RECENT: Skim = { firstTurns: 0, lastTurns: 60, middleMessages: 0 };
const RECENT_CONVERSATIONS = 2;

/** The latest test runs in the task's recent turns, failures first. */
export async function readObservedResults(project: Project, taskId: number): Promise<ObservedResult[]> {
  const settings = await loadSettings(project.location.root);
  if (!settings.readLogs) return [];
  const { turns } = await readLogs(taskSources(project, taskId, settings).slice(-RECENT_CONVERSATIONS), RECENT);
  return latestRuns(turns).map(({ command, result, exitCode, turn, at, editedSince }) => ({
    command,
    result,
    exitCode,
    provider: turn.transcript.provider,
    at,
    editedSince: editedSince.length,
  }));
}
