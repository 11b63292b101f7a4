import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Project } from '../project/project.ts';

const BRIEF_FILE = 'brief.md';
const MCP_READY_FILE = 'mcp-ready';
const OPENED_FILE = 'opened';
const MCP_WAIT_MS = 3000;
const MCP_POLL_MS = 10;
/** Claude needs a moment between getting the list of tools and offering them to the model. */
const MCP_SETTLE_MS = 150;

/** The files of the launch that holds this worktree. They last no longer than its session. */
export function launchDir(project: Project, worktree: string = project.location.worktree): string {
  return join(project.stateDir, 'launches', worktree);
}

export function listWorktreesWithLaunchDir(project: Project): string[] {
  const parent = join(project.stateDir, 'launches');
  return existsSync(parent) ? readdirSync(parent) : [];
}

export function removeLaunchDir(project: Project, worktree?: string): void {
  rmSync(launchDir(project, worktree), { recursive: true, force: true });
}

export function writeLaunchDir(project: Project, brief: string, files: Record<string, string>): void {
  removeLaunchDir(project);
  const dir = launchDir(project);
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  for (const [name, content] of Object.entries({ ...files, [BRIEF_FILE]: brief })) {
    writeFileSync(join(dir, name), content, { mode: 0o600 });
  }
}

export function briefFile(project: Project): string {
  return join(launchDir(project), BRIEF_FILE);
}

export function readPreparedBrief(project: Project): string {
  return readFileSync(briefFile(project), 'utf8');
}

/** A hook saw the provider begin a conversation by itself, as opposed to the user clearing one. */
export function noteOpened(project: Project, nativeId: string): void {
  if (readOpened(project) === undefined) writeFileSync(join(launchDir(project), OPENED_FILE), nativeId);
}

export function readOpened(project: Project): string | undefined {
  const path = join(launchDir(project), OPENED_FILE);
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

export function announceMcpReady(project: Project): void {
  writeFileSync(join(launchDir(project), MCP_READY_FILE), '');
}

/** Holds the first model request back until it can carry baton's tools, but not for long. */
export async function waitForMcp(project: Project): Promise<void> {
  const marker = join(launchDir(project), MCP_READY_FILE);
  const deadline = Date.now() + MCP_WAIT_MS;
  const readyAt = (): number => (statSync(marker, { throwIfNoEntry: false })?.mtimeMs ?? deadline) + MCP_SETTLE_MS;
  while (Date.now() < Math.min(readyAt(), deadline)) {
    await new Promise((resolve) => setTimeout(resolve, MCP_POLL_MS));
  }
}
