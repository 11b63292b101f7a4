import { type Stats, statSync } from 'node:fs';
import { selectOwners } from '../../db/conversations.ts';
import { folderInode, selectOrigin, selectOriginInode } from '../../db/sessions.ts';
import type { Conversation } from '../../domain/session.ts';
import type { Project } from '../project/project.ts';

function statIfThere(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Whether this project is a copy, and the session belongs to the original, wherever that is now. */
export function isInherited(project: Project, sessionId: number): boolean {
  const origin = selectOrigin(project.db, sessionId);
  if (origin === null || origin === project.databasePath) return false;
  const [theirs, ours] = [statIfThere(origin), statSync(project.databasePath)];
  if (!theirs) {
    const inode = selectOriginInode(project.db, sessionId);
    return inode !== null && inode !== folderInode(project.databasePath);
  }
  // A link at the old path, or a second mount, leads to this very file.
  return theirs.ino !== ours.ino || theirs.dev !== ours.dev;
}

/** The original may have it open, now or later. So a copy forks it, and leaves its agent alone. */
export function isInheritedConversation(project: Project, { nativeId }: Conversation): boolean {
  const [last] = selectOwners(project.db, nativeId);
  return last !== undefined && isInherited(project, last.sessionId);
}
