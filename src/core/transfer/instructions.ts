import { selectJournal } from '../../db/entries.ts';
import { recallOf } from '../../domain/brief/compose.ts';
import { unpinnedInstructions } from '../../domain/transfer/instructions.ts';
import { readLogs } from '../conversations/read-logs.ts';
import { taskSources } from '../conversations/sources.ts';
import type { Project } from '../project/project.ts';
import { loadSettings } from '../project/settings.ts';
import { requireTask } from '../tasks/read.ts';

/** What the user told the task's agents that an export would leave behind in their logs. */
export async function listUnpinnedInstructions(project: Project, taskId?: number): Promise<string[]> {
  const task = requireTask(project, taskId);
  const settings = await loadSettings(project.location.root);
  const logs = await readLogs(settings.readLogs ? taskSources(project, task.id, settings) : []);
  const recorded = [task.title, task.objective, ...selectJournal(project.db, task.id).map(({ text }) => text)];
  return unpinnedInstructions(recallOf({ task, logs }), recorded.join('\n'));
}
