import type { HookEvent, Provider } from '../../providers/provider.ts';
import type { Project } from '../project/project.ts';

export interface HookCall {
  provider: Provider;
  event: HookEvent;
  /** Puts text before the model. Returns once the provider can read it. */
  reply(context: string): void;
}

/** Whom a hook works for. An agent started without baton has no session. */
export interface Subject {
  taskId: number;
  sessionId: number | null;
}

export async function checkpointCompaction(project: Project, subject: Subject): Promise<void> {
  const { captureWorktree, recordCheckpoint } = await import('../checkpoints/capture.ts');
  const capture = await captureWorktree(project);
  project.write((db) => recordCheckpoint(db, capture, { ...subject, kind: 'compaction' }));
}

/** Puts the rules, the goal and the next step back before the model. */
export async function serveReground(project: Project, subject: Subject, call: HookCall): Promise<void> {
  const { reground } = await import('../handoffs/reground.ts');
  const bound = subject.sessionId !== null;
  const provider = call.provider.name;
  // /clear begins a new log, so what the user laid down is in the one before. A session's own are read anyway.
  const cleared =
    !bound && call.event.source === 'clear'
      ? await (await import('../conversations/outside.ts')).findOutsideConversation(project, { provider })
      : undefined;
  const conversation = cleared ?? { provider, ...call.event.conversation };
  // Only a session has the MCP tools that write.
  call.reply((await reground(project, subject.taskId, { tools: bound ? 'mcp' : 'cli', bound, conversation })).text);
}
