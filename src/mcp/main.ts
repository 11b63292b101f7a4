import { type JSONRPCMessage, McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { isInLaunch, openServedProject } from '../core/hooks/installed.ts';
import { Project } from '../core/project/project.ts';
import { findBoundSession, PROJECT_VARIABLE, SESSION_VARIABLE } from '../core/sessions/binding.ts';
import { announceMcpReady } from '../core/sessions/launch-dir.ts';
import { asBatonError } from '../domain/errors.ts';
import { oneLine } from '../domain/text.ts';
import { findProvider, PROVIDERS } from '../providers/registry.ts';
import { VERSION } from '../system/self.ts';
import { createServer } from './server.ts';

/** Lets a waiting hook know once the client has the list of tools. */
class AnnouncingTransport extends StdioServerTransport {
  constructor(private readonly project: Project) {
    super();
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    await super.send(message);
    if ('result' in message && 'tools' in message.result && findBoundSession(this.project)) {
      announceMcpReady(this.project);
    }
  }
}

/** `baton mcp serve`. It holds no lock, keeps standard output for the protocol, and exits at the end of input. */
export async function runMcp(dir?: string): Promise<void> {
  try {
    const project = new Project(dir ?? process.env[PROJECT_VARIABLE] ?? process.cwd());
    const bound = Boolean(process.env[SESSION_VARIABLE]);
    serveStdio(() => createServer(project, bound), { transport: new AnnouncingTransport(project) });
  } catch (error) {
    const { message, hint } = asBatonError(error);
    process.stderr.write(`baton: ${oneLine(`${message} ${hint}`)}\n`);
    process.exitCode = 1;
  }
}

/** The server that `hooks install` adds. Outside a launch it only reads, and offers nothing without an active task. */
export async function runInstalledMcp(provider: string): Promise<void> {
  const launched = PROVIDERS.find(({ name, capabilities }) => name === provider && capabilities.needsSetup);
  if (launched && isInLaunch(launched)) return runMcp();
  // An agent started from a session's shell inherits these, and is not that session.
  delete process.env[SESSION_VARIABLE];
  delete process.env[PROJECT_VARIABLE];
  let project: Project | undefined;
  try {
    project = openServedProject(findProvider(provider), process.cwd())?.project;
  } catch (error) {
    // Exiting would put a warning at the start of every conversation.
    process.stderr.write(`baton: ${oneLine(asBatonError(error).message)}\n`);
  }
  const idle = { capabilities: { tools: {} } };
  serveStdio(() => (project ? createServer(project, false) : new McpServer({ name: 'baton', version: VERSION }, idle)));
}

/** The tools' names, for `baton mcp status`. */
export { toolNames } from './server.ts';
