import * as z from 'zod';
import { saveProjectName } from '../../db/project.ts';
import { parseInput, titleText } from '../input.ts';
import type { Project } from './project.ts';

export const initProjectInput = z.object({ name: titleText.min(1, 'is empty').optional() });

export interface Initialised {
  name: string;
  root: string;
  stateDir: string;
  created: boolean;
}

/** Safe to repeat. */
export function initProject(project: Project, input: z.input<typeof initProjectInput>): Initialised {
  const { name } = parseInput(initProjectInput, input);
  const created = !project.hasState;
  project.write((db) => name && saveProjectName(db, name));
  return { name: project.name, root: project.location.root, stateDir: project.stateDir, created };
}
