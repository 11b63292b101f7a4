import type { Command } from 'commander';
import type { Project } from '../../core/project/project.ts';
import { findBoundSession } from '../../core/sessions/binding.ts';
import { shellLine } from '../../domain/text.ts';
import { loadFrontEnd } from '../../system/front-ends.ts';
import { selfCommand } from '../../system/self.ts';
import { chosenDir, inProject } from '../context.ts';
import { jsonCommand } from '../options.ts';
import { type JsonOption, present } from '../output.ts';
import { fields } from '../views/layout.ts';
import { type ChangeFlags, runHookChange } from './hooks.ts';

interface SetupFlags extends ChangeFlags {
  force?: boolean;
  undo?: boolean;
}

async function status(project: Project, flags: JsonOption): Promise<void> {
  const tools = (await loadFrontEnd('mcp')).toolNames();
  const sessionId = findBoundSession(project)?.id ?? null;
  const report = { transport: 'stdio', command: [...selfCommand(), 'mcp', 'serve'], sessionId, tools };
  present(flags, report, ({ command }) => [
    'A launch gives the provider this server. One that takes none per launch needs `baton mcp setup <provider>`.',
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
  jsonCommand(mcp, 'setup <provider>', "add the server and the hooks to the provider's own settings")
    .option('--dry-run', 'show the change, and make none')
    .option('--force', 'replace another server named baton')
    .option('--undo', 'take them out again')
    .option('-y, --yes', 'do not ask')
    .action((provider: string, flags: SetupFlags, command: Command) => {
      const onConflict = flags.force ? 'replace' : 'refuse';
      return runHookChange(flags.undo ? 'uninstall' : 'install', provider, flags, chosenDir(command), onConflict);
    });
}
