import type { Command } from 'commander';
import type { ChangeOptions, HookAction, HookChange } from '../../core/hooks/change.ts';
import { chosenDir, hasTerminal, requireTerminal } from '../context.ts';
import { jsonCommand } from '../options.ts';
import { type JsonOption, present, print, tell } from '../output.ts';

export interface ChangeFlags extends JsonOption {
  dryRun?: boolean;
  yes?: boolean;
}

const ACTIONS: Record<HookAction, string> = {
  install: "add baton's hooks and MCP server to the provider's own settings",
  uninstall: 'take out what install put in',
  disable: "silence them, without editing the provider's settings",
  enable: 'switch them on again',
};

export async function runHookChange(
  action: HookAction,
  provider: string | undefined,
  flags: ChangeFlags,
  dir: string,
  onConflict?: ChangeOptions['onConflict'],
): Promise<void> {
  const { changeHooks } = await import('../../core/hooks/change.ts');
  const { editsView, hookChangesView } = await import('../views/hooks.ts');
  const confirm = async (edits: HookChange['edits']): Promise<boolean> => {
    // JSON carries the diff itself, but nobody is asked to agree to what they have not seen.
    if (!flags.json || (!flags.yes && hasTerminal())) print(editsView(edits));
    if (flags.yes) return true;
    requireTerminal("Editing a provider's settings", 'Add --yes to agree to the edit, or --dry-run to see it.');
    const { ask } = await import('../ask.ts');
    return /^y(es)?$/i.test(await ask('Make this edit? [y/N]'));
  };
  const changes = await changeHooks(dir, action, { provider, dryRun: flags.dryRun, onConflict, confirm });
  if (changes) return present(flags, changes, () => hookChangesView(changes, Boolean(flags.dryRun)));
  tell('Nothing was changed.');
  process.exitCode = 1;
}

export function addHooksCommands(program: Command): void {
  const hooks = program.command('hooks').description('checkpoints, reminders and MCP for agents started without baton');
  jsonCommand(hooks, 'status [provider]', 'show whether they are installed and can run').action(
    async (provider: string | undefined, flags: JsonOption, command: Command) => {
      const { showHooks } = await import('../../core/hooks/change.ts');
      present(flags, await showHooks(chosenDir(command), provider), (await import('../views/hooks.ts')).hookStatesView);
    },
  );
  for (const action of Object.keys(ACTIONS) as HookAction[]) {
    jsonCommand(hooks, `${action} [provider]`, ACTIONS[action])
      .option('--dry-run', 'show the change, and make none')
      .option('-y, --yes', 'do not ask')
      .action((provider: string | undefined, flags: ChangeFlags, command: Command) =>
        runHookChange(action, provider, flags, chosenDir(command)),
      );
  }
}
