import type { Project } from '../core/project/project.ts';
import { requireFreeDestination } from '../core/transfer/destination.ts';
import { exportTask } from '../core/transfer/export.ts';
import { importTask, needsConsent } from '../core/transfer/import.ts';
import { listUnpinnedInstructions } from '../core/transfer/instructions.ts';
import { planImport } from '../core/transfer/plan-import.ts';
import { ask } from './ask.ts';
import { SNAPSHOT_PROGRESS } from './commands/checkpoint.ts';
import { hasTerminal, ownTaskId, recoverFirst } from './context.ts';
import { type JsonOption, type Lines, present, tell } from './output.ts';
import { consentLines, dryRunView, exportView, importView, instructionLines } from './views/transfer.ts';

export interface ExportFlags extends JsonOption {
  output?: string;
  force?: boolean;
  pin?: boolean;
  includeSecrets?: boolean;
}

export interface ImportFlags extends JsonOption {
  yes?: boolean;
  dryRun?: boolean;
}

function tellLines(lines: Lines): void {
  for (const line of lines) if (typeof line === 'string') process.stderr.write(`${line}\n`);
}

async function askPins(instructions: string[]): Promise<string[]> {
  for (;;) {
    const answer = await ask('Pin them as constraints? Type all, some numbers, or Enter alone for none:');
    if (/^(?:no?|none)?$/i.test(answer)) return [];
    if (/^(?:a|all|y|yes)$/i.test(answer)) return instructions;
    const numbers = answer.split(/[\s,]+/).map(Number);
    if (numbers.every((number) => instructions[number - 1])) {
      return instructions.filter((_, index) => numbers.includes(index + 1));
    }
  }
}

async function choosePins(instructions: string[], { pin }: ExportFlags): Promise<string[]> {
  if (pin !== undefined || instructions.length === 0) return pin ? instructions : [];
  tellLines(instructionLines(instructions));
  if (hasTerminal()) return askPins(instructions);
  tell('None was pinned. Add --pin to take them along.');
  return [];
}

export async function runExport(project: Project, id: number | undefined, flags: ExportFlags): Promise<void> {
  const { output: file, force: overwrite = false, includeSecrets } = flags;
  const taskId = id ?? ownTaskId(project);
  // Before the question, so that the answer is not wasted.
  if (file) requireFreeDestination(file, overwrite);
  const instructions = await listUnpinnedInstructions(project, taskId);
  const pin = await choosePins(instructions, flags);
  const result = await exportTask(project, { taskId, file, overwrite, includeSecrets, pin }, SNAPSHOT_PROGRESS);
  present(flags, { ...result, unpinned: instructions.filter((text) => !pin.includes(text)) }, exportView);
  for (const warning of result.warnings) tell(`Warning: ${warning}`);
}

export async function runImport(project: Project, file: string, flags: ImportFlags): Promise<void> {
  const plan = await planImport(project, file);
  const { preview } = plan;
  if (flags.dryRun) return present(flags, preview, dryRunView);
  await recoverFirst(project);
  let consent = flags.yes ?? false;
  if (!consent && needsConsent(preview)) {
    tellLines(consentLines(preview));
    consent = hasTerminal() && /^y(?:es)?$/i.test(await ask('Import anyway? A safety checkpoint comes first. [y/N]'));
  }
  present(flags, await importTask(project, plan, { consent, ...SNAPSHOT_PROGRESS }), (imported) =>
    importView(imported, project.location.root),
  );
  for (const warning of preview.warnings) tell(`Warning: ${warning}`);
}
