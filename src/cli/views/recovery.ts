import { describeAbandoned, describeRecovered } from '../../core/recovery/describe.ts';
import type { Recovery, RecoveryInput, RecoveryPlan } from '../../core/recovery/recover.ts';
import { RECOVER_HINT } from '../../core/restore/interrupted.ts';
import type { SettledRestore } from '../../core/restore/settle.ts';
import type { Restore } from '../../domain/restore.ts';
import { count, oneLine } from '../../domain/text.ts';
import { type Lines, paint } from '../output.ts';

function orNothing(lines: Lines): Lines {
  return lines.length > 0 ? lines : ['Nothing to recover.'];
}

export function interruptedLines(restore: Restore | null): Lines {
  if (!restore) return [];
  const what = `The restore of checkpoint #${restore.checkpointId} was interrupted, so the files may be half restored.`;
  return [`${paint('yellow', '!')} ${what}`, `  ${RECOVER_HINT}`];
}

function settledLines({ restore, changes, kept }: SettledRestore): Lines {
  const did = restore.status === 'done' ? 'Finished' : 'Undid';
  return [
    `${did} the restore of checkpoint #${restore.checkpointId}: ${count(changes.length, 'file')}.`,
    ...kept.map(({ path, reason }) => oneLine(`Kept ${path} (${reason}).`)),
  ];
}

export function recoveryPlanView({ sessions, interrupted }: RecoveryPlan, answer: RecoveryInput['restore']): Lines {
  return orNothing([
    ...sessions.map(describeAbandoned).map(oneLine),
    ...(interrupted && answer
      ? [`Would ${answer} the restore of checkpoint #${interrupted.checkpointId}.`]
      : interruptedLines(interrupted)),
  ]);
}

export function recoveryView({ sessions, settled, interrupted }: Recovery): Lines {
  return orNothing([
    ...sessions.map(describeRecovered).map(oneLine),
    ...(settled ? settledLines(settled) : []),
    ...interruptedLines(interrupted),
  ]);
}
