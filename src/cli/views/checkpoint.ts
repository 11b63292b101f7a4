import type { CheckpointDetail, ListedCheckpoint } from '../../core/checkpoints/read.ts';
import type { Checkpoint } from '../../domain/checkpoint.ts';
import { type FileChange, shortHash } from '../../domain/repo.ts';
import { count, oneLine } from '../../domain/text.ts';
import { type Lines, paint } from '../output.ts';
import { fields, section, since, table } from './layout.ts';
import { changeLines } from './repo.ts';
import { entryLine } from './task.ts';

export function skippedLines({ skipped }: Checkpoint): Lines {
  return section(
    'Not in the snapshot',
    skipped.map(({ path, reason }) => `  ${oneLine(path)} (${reason})`),
  );
}

export function checkpointListView(checkpoints: ListedCheckpoint[]): Lines {
  return table(
    ['ID', 'TASK', 'KIND', 'TAKEN', 'HEAD', 'NOTE'],
    checkpoints.map(({ id, taskId, kind, createdAt, head, note, folded }) => [
      id,
      taskId,
      kind,
      since(createdAt),
      head ? shortHash(head) : '-',
      folded ? `and ${count(folded, 'earlier turn')}; --all lists them` : (note ?? ''),
    ]),
    'No checkpoints. Take one with `baton checkpoint create`.',
  );
}

export function checkpointView(checkpoint: CheckpointDetail & { changes: FileChange[] }): Lines {
  const { id, kind, taskId, sessionId, createdAt, branch, head, note, previous, entries, changes } = checkpoint;
  return [
    paint('bold', `Checkpoint #${id} (${kind})`),
    ...fields({
      Task: `#${taskId}`,
      Session: sessionId !== null && `#${sessionId}`,
      Taken: `${since(createdAt)} (${createdAt})`,
      Git: head && `${branch ?? 'detached HEAD'} at ${shortHash(head)}`,
      Note: note,
    }),
    ...section(previous ? `Journal since #${previous.id}` : 'Journal', entries.map(entryLine)),
    ...section(`Files changed since #${previous?.id}`, changeLines(changes)),
    ...skippedLines(checkpoint),
  ];
}
