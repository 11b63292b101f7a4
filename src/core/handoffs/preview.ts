import * as z from 'zod';
import { BRIEF_BUDGET, type Brief, composeBrief } from '../../domain/brief/compose.ts';
import { findProvider } from '../../providers/registry.ts';
import { parseInput, storedText } from '../input.ts';
import type { Project } from '../project/project.ts';
import { requireTask } from '../tasks/read.ts';
import { type FactOptions, gatherFacts } from './facts.ts';

export const previewBriefInput = z
  .object({
    taskId: z.int(),
    /** Absent for an agent that baton does not launch. */
    provider: z.string(),
    fromSession: z.int(),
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
}

/** The brief that a switch would deliver now. Writes nothing. */
export async function previewBrief(
  project: Project,
  input: z.input<typeof previewBriefInput>,
  tools: FactOptions['tools'] = input.provider ? 'mcp' : 'cli',
): Promise<BriefPreview> {
  const { taskId, provider: name, full, budget = BRIEF_BUDGET, ...options } = parseInput(previewBriefInput, input);
  const provider = name === undefined ? null : findProvider(name).name;
  const task = requireTask(project, taskId);
  const facts = await gatherFacts(project, task, { ...options, tools });
  const brief = composeBrief(facts, full ? Number.MAX_SAFE_INTEGER : budget);
  return { taskId: task.id, provider, budget: full ? null : budget, ...brief };
}
