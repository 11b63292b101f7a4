import type { Command } from 'commander';
import type { Project } from '../../core/project/project.ts';
import { findBoundSession } from '../../core/sessions/binding.ts';
import { shellLine } from '../../domain/text.ts';
import { loadFrontEnd } from '../../system/front-ends.ts';
import { selfCommand } from '../../system/self.ts';
import { inProject } from '../context.ts';
import { jsonCommand } from '../options.ts';
import { type JsonOption, present } from '../output.ts';
import { fields } from '../views/layout.ts';

async function status(project: Project, flags: JsonOption): Promise<void> {
  const tools = (await loadFrontEnd('mcp')).toolNames();
  const sessionId = findBoundSession(project)?.id ?? null;
  const report = { transport: 'stdio', command: [...selfCommand(), 'mcp', 'serve'], sessionId, tools };
  present(flags, report, ({ command }) => [
    'Every provider that baton launches gets this server, for that launch only.',
    ...fields({
      Command: shellLine(command),
      Session: sessionId === null ? 'none here, so a server started here only reads' : `#${sessionId}`,
      Always: tools.read.join(', '),
      'In a session': tools.session.join(', '),
    }),
  ]);
}

export function addMcpCommands(program: Command): void {
  const mcp = program.command('mcp').description("baton's MCP server");
  mcp
    .command('serve')
    .description('serve MCP on standard input and output')
    .action(async (_flags, command: Command) => (await loadFrontEnd('mcp')).runMcp(command.optsWithGlobals().C));
  jsonCommand(mcp, 'status', 'show how the server is started, and its tools').action(inProject(status));
}
