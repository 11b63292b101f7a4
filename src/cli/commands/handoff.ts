import { type Command, Option } from 'commander';
import { listHandoffs, showHandoff } from '../../core/handoffs/read.ts';
import type { Project } from '../../core/project/project.ts';
import { inProject, ownTaskId } from '../context.ts';
import {
  example,
  id,
  jsonCommand,
  type ListFlags,
  listCommand,
  outsideOption,
  presentList,
  wholeNumber,
} from '../options.ts';
import { type JsonOption, present, tell } from '../output.ts';
import { handoffListView, handoffView } from '../views/handoff.ts';

interface PreviewFlags extends JsonOption {
  budget?: number;
  full?: boolean;
  fromSession?: number;
  note?: string;
}

async function preview(project: Project, provider: string | undefined, flags: PreviewFlags): Promise<void> {
  const { previewBrief } = await import('../../core/handoffs/preview.ts');
  const brief = await previewBrief(project, { ...flags, provider, taskId: ownTaskId(project) });
  present(flags, brief, ({ text }) => [text.trimEnd()]);
  if (!flags.json) for (const notice of brief.notices) tell(notice);
}

async function reground(project: Project, flags: JsonOption): Promise<void> {
  const core = await import('../../core/handoffs/reground.ts');
  present(flags, await core.reground(project, ownTaskId(project), { tools: 'cli' }), ({ text }) => [text.trimEnd()]);
}

export function addHandoffCommands(program: Command): void {
  const handoff = program.command('handoff').description('preview the brief, and see whether past ones arrived');

  jsonCommand(handoff, 'preview', 'print the brief that the next provider would get; writes nothing')
    .argument('[provider]', 'leave out for an agent that baton does not launch')
    .option('--budget <bytes>', 'the most that it may take (default: 16000)', wholeNumber)
    .addOption(new Option('--full', 'leave nothing out').conflicts('budget'))
    .option('--from-session <id>', 'hand over from this session, not the last', id)
    .option('--new-session', 'for a new conversation, even if the provider has one to come back to')
    .addOption(outsideOption())
    .option('--note <text>', 'something to tell the next agent')
    .addHelpText('after', example('baton handoff preview codex'))
    .action(inProject(preview));

  jsonCommand(handoff, 'reground', 'print the short form: the goal, the rules and the next step').action(
    inProject(reground),
  );

  listCommand(handoff, 'list', 'list handoffs, newest first').action(
    inProject((project, flags: ListFlags) =>
      presentList(flags, (limit) => listHandoffs(project, { limit }), handoffListView),
    ),
  );

  jsonCommand(handoff, 'show', 'show a handoff')
    .argument('<id>', 'the handoff', id)
    .action(
      inProject((project, handoffId: number, flags: JsonOption) =>
        present(flags, showHandoff(project, handoffId), handoffView),
      ),
    );
}
