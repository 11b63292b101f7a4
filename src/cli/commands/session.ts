import type { Command } from 'commander';
import { changesBetween } from '../../core/checkpoints/compare.ts';
import type { Project } from '../../core/project/project.ts';
import { listSessions, showSession } from '../../core/sessions/read.ts';
import { inProject } from '../context.ts';
import { id, jsonCommand, type ListFlags, listCommand, presentList } from '../options.ts';
import { type JsonOption, present } from '../output.ts';
import { sessionListView, sessionView } from '../views/session.ts';

async function show(project: Project, sessionId: number, flags: JsonOption): Promise<void> {
  const session = showSession(project, sessionId);
  const changes = await changesBetween(project, session.firstCheckpoint, session.lastCheckpoint);
  present(flags, { ...session, changes }, sessionView);
}

export function addSessionCommands(program: Command): void {
  const session = program.command('session').description("list and inspect providers' sessions");
  listCommand(session, 'list', 'list sessions, newest first').action(
    inProject((project, flags: ListFlags) =>
      presentList(flags, (limit) => listSessions(project, { limit }), sessionListView),
    ),
  );
  jsonCommand(session, 'show', 'show a session and what it changed')
    .argument('<id>', 'the session', id)
    .action(inProject(show));
}
