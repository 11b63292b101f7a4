import type { ExportResult } from '../../core/transfer/export.ts';
import type { ImportResult } from '../../core/transfer/import.ts';
import type { ImportPreview } from '../../core/transfer/plan-import.ts';
import { shortHash } from '../../domain/repo.ts';
import { count, oneLine } from '../../domain/text.ts';
import type { LeftOut } from '../../domain/transfer/parcel.ts';
import type { Lines } from '../output.ts';
import { fields, section } from './layout.ts';
import { changeLines } from './repo.ts';
import { undoCommand } from './undo.ts';

const CHANGES_SHOWN = 50;
const PATHS_IN_HINT = 20;

const entries = (amount: number): string => count(amount, 'entry', 'entries');
const pathLines = (paths: string[]): Lines => paths.map((path) => `  ${oneLine(path)}`);

function skippedLines(skipped: LeftOut[]): Lines {
  return section('Not in the export', pathLines(skipped.map(({ path, reason }) => `${path} (${reason})`)));
}

export function instructionLines(instructions: string[]): Lines {
  return [
    "These look like your standing instructions. They live only in the agents' logs, which stay on this machine:",
    ...instructions.map((text, index) => `${String(index + 1).padStart(3)}  ${oneLine(text)}`),
  ];
}

export function exportView(result: ExportResult): Lines {
  const { taskId, file, head, branch, files, pinned, skipped, checkpointId } = result;
  return [
    `Exported task #${taskId} to ${oneLine(file)}`,
    ...fields({
      Journal: `${entries(result.entries)}${pinned.length > 0 ? `, ${pinned.length} just pinned` : ''}`,
      Work: checkpointId !== null && `${count(files.length, 'uncommitted file')}, from checkpoint #${checkpointId}`,
      'Rests on': head && `${branch ?? 'detached HEAD'} at ${shortHash(head)}`,
    }),
    ...skippedLines(skipped),
    skipped.some(({ reason }) => reason === 'looks like a secret') && 'Add --include-secrets to take secrets along.',
  ];
}

/** Every conflict is named, however many there are. */
export function consentLines({ doubt, conflicts }: ImportPreview): Lines {
  return [
    doubt && oneLine(doubt),
    conflicts.length > 0 && "The import replaces this clone's own work in:",
    ...pathLines(conflicts.map(({ path, work }) => `${path} (${work})`)),
  ];
}

function fileLines({ changes, kept, blocked, skipped }: ImportPreview): Lines {
  return [
    ...changeLines(changes, CHANGES_SHOWN),
    ...section('Kept, since only this clone has changed them', pathLines(kept)),
    ...section('Not written, since no checkpoint can hold what is in the way', pathLines(blocked)),
    ...skippedLines(skipped),
  ];
}

function summary({ newEntries, changes }: ImportPreview): string {
  return `${count(newEntries, 'new entry', 'new entries')}, ${count(changes.length, 'file')}`;
}

export function dryRunView(preview: ImportPreview): Lines {
  const { taskId, title, warnings } = preview;
  return [
    `Would import ${taskId === null ? 'a new task' : `into task #${taskId}`}, ${oneLine(title)}: ${summary(preview)}`,
    ...fileLines(preview),
    ...consentLines(preview),
    ...warnings.map((warning) => `Warning: ${oneLine(warning)}`),
  ];
}

function undoLine(root: string, safetyId: number, paths: string[]): string {
  return paths.length > PATHS_IN_HINT
    ? `\`${undoCommand(root, safetyId, [])}\` puts the whole worktree back as it was, and so discards later edits too.`
    : `\`${undoCommand(root, safetyId, paths)}\` puts the files back as they were.`;
}

export function importView(result: ImportResult, root: string): Lines {
  const { taskId, title, isNewTask, newEntries, changes, safetyCheckpointId } = result;
  const task = `task #${taskId}, ${oneLine(title)}`;
  return [
    isNewTask || newEntries + changes.length > 0 ? `Imported ${task}: ${summary(result)}` : `Nothing new for ${task}`,
    ...fileLines(result),
    safetyCheckpointId !== null &&
      undoLine(
        root,
        safetyCheckpointId,
        changes.map(({ path }) => path),
      ),
  ];
}
