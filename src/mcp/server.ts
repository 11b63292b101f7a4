import { type CallToolResult, McpServer } from '@modelcontextprotocol/server';
import type { Project } from '../core/project/project.ts';
import { findBoundSession, requireBoundSession } from '../core/sessions/binding.ts';
import { asBatonError } from '../domain/errors.ts';
import { printable, printableJson } from '../domain/text.ts';
import { VERSION } from '../system/self.ts';
import { READ_TOOLS } from './read-tools.ts';
import { SESSION_TOOLS } from './session-tools.ts';
import type { Tool } from './tool.ts';

const INSTRUCTIONS = "baton keeps this task's journal for the next agent. get_handoff_context returns the brief.";

async function answer(call: () => unknown): Promise<CallToolResult> {
  try {
    const result = await call();
    return { content: [{ type: 'text', text: typeof result === 'string' ? result : printableJson(result) }] };
  } catch (error) {
    const { message, hint } = asBatonError(error);
    return { isError: true, content: [{ type: 'text', text: printable(`${message} ${hint}`) }] };
  }
}

/** `bound` offers the session's tools. Whether the session still lasts is asked again on every call. */
export function createServer(project: Project, bound: boolean): McpServer {
  const server = new McpServer({ name: 'baton', version: VERSION }, { instructions: INSTRUCTIONS });
  const register = <Bound>(tool: Tool<Bound>, bind: (project: Project) => Bound): void => {
    const annotations = { readOnlyHint: !tool.writes };
    server.registerTool(tool.name, { description: tool.description, inputSchema: tool.input, annotations }, (input) =>
      answer(() => tool.call(input, { project, session: bind(project) })),
    );
  };
  for (const tool of READ_TOOLS) register(tool, findBoundSession);
  for (const tool of bound ? SESSION_TOOLS : []) register(tool, requireBoundSession);
  return server;
}

export function toolNames(): { read: string[]; session: string[] } {
  return { read: READ_TOOLS.map(({ name }) => name), session: SESSION_TOOLS.map(({ name }) => name) };
}
