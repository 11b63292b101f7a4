import type * as z from 'zod';
import type { Project } from '../core/project/project.ts';
import type { Session } from '../domain/session.ts';

export interface ToolCall<Bound> {
  project: Project;
  session: Bound;
}

export interface Tool<Bound, Schema extends z.ZodObject = z.ZodObject> {
  name: string;
  /** Short: every token in it is paid on every turn. */
  description: string;
  input: Schema;
  writes?: boolean;
  /** Text goes to the model as it is; anything else as JSON. */
  call(input: z.output<Schema>, call: ToolCall<Bound>): unknown;
}

export type ReadTool = Tool<Session | undefined>;
export type SessionTool = Tool<Session>;

export function readTool<Schema extends z.ZodObject>(tool: Tool<Session | undefined, Schema>): ReadTool {
  return tool;
}

export function sessionTool<Schema extends z.ZodObject>(tool: Tool<Session, Schema>): SessionTool {
  return { writes: true, ...tool };
}
