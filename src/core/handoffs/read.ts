import { selectHandoff, selectHandoffs } from '../../db/handoffs.ts';
import type { Handoff } from '../../domain/handoff.ts';
import { found, type ListOptions, rowLimit } from '../listing.ts';
import type { Project } from '../project/project.ts';

export function listHandoffs(project: Project, options: ListOptions = {}): Handoff[] {
  return selectHandoffs(project.db, options.taskId, rowLimit(options));
}

export function showHandoff(project: Project, id: number): Handoff {
  return found(selectHandoff(project.db, id), 'handoff', id);
}
