import * as z from 'zod';
import { findLatestCheckpoint } from '../core/checkpoints/read.ts';
import { readOverview } from '../core/project/overview.ts';
import { readRepoStatus } from '../core/repo/read.ts';
import { requireTask, showTask } from '../core/tasks/read.ts';
import type { Entry } from '../domain/journal.ts';
import { clip } from '../domain/text.ts';
import { handoffContextTool } from './handoff-context.ts';
import { type ReadTool, readTool } from './tool.ts';

// Providers cut or refuse long tool results, so these are bounded, and say where the rest is.
const LIST_LIMIT = 20;
const FILE_LIMIT = 200;
const TEXT_LIMIT = 300;
const OBJECTIVE_LIMIT = 4000;
const REST = 'get_handoff_context with full: true';

function brieflyEntry({ id, kind, text, reason, author }: Entry): object {
  return { id, kind, text: clip(text, TEXT_LIMIT), reason: reason ? clip(reason, TEXT_LIMIT) : undefined, author };
}

function brieflyList(entries: Entry[]): (object | string)[] {
  const older = entries.length - LIST_LIMIT;
  return [...(older > 0 ? [`${older} earlier: ${REST}`] : []), ...entries.slice(-LIST_LIMIT).map(brieflyEntry)];
}

export const READ_TOOLS: readonly ReadTool[] = [
  readTool({
    name: 'get_project_context',
    description: 'The project, its active task and this session.',
    input: z.object({}),
    call(_input, { project, session }) {
      const { task, counts } = readOverview(project);
      const { root, git } = project.location;
      return {
        name: project.name,
        root,
        git: git !== undefined,
        activeTask: task && { id: task.id, title: task.title },
        session: session ? { id: session.id, taskId: session.taskId, provider: session.provider } : null,
        counts,
      };
    },
  }),
  readTool({
    name: 'get_current_task',
    description: 'The task: goal, rules, steps, decisions and issues, with entry ids.',
    input: z.object({}),
    call(_input, { project, session }) {
      const { id, title, status, objective, doneWhen, progress } = showTask(project, session?.taskId);
      const { work, ...lists } = progress;
      const filled = Object.entries(lists).filter(([, entries]) => entries.length > 0);
      return {
        id,
        title,
        status,
        objective: clip(objective, OBJECTIVE_LIMIT),
        doneWhen: doneWhen && clip(doneWhen, OBJECTIVE_LIMIT),
        work: work && brieflyEntry(work),
        ...Object.fromEntries(filled.map(([name, entries]) => [name, brieflyList(entries)])),
        more: `Text that ends in … is whole in ${REST}.`,
      };
    },
  }),
  readTool({
    name: 'get_latest_checkpoint',
    description: "The task's latest checkpoint.",
    input: z.object({}),
    call(_input, { project, session }) {
      const checkpoint = findLatestCheckpoint(project, requireTask(project, session?.taskId).id);
      if (!checkpoint) return 'The task has no checkpoint yet.';
      const { id, kind, createdAt, branch, head, note, entries } = checkpoint;
      return { id, kind, createdAt, branch, head, note: note && clip(note, TEXT_LIMIT), entries: brieflyList(entries) };
    },
  }),
  readTool({
    name: 'get_repository_status',
    description: 'Branch, HEAD and uncommitted files, live from Git.',
    input: z.object({}),
    async call(_input, { project }) {
      const status = await readRepoStatus(project);
      if (!status) return 'The project is a plain folder, without Git.';
      return { ...status, changeCount: status.changes.length, changes: status.changes.slice(0, FILE_LIMIT) };
    },
  }),
  handoffContextTool(),
];
