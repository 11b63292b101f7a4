import { selectRestores } from '../../db/restores.ts';
import type { Restore } from '../../domain/restore.ts';
import type { Project } from '../project/project.ts';

/** This worktree's, oldest first. */
export function listRestores(project: Project): Restore[] {
  return selectRestores(project.db, project.location.worktree);
}
