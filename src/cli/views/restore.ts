import { isWithin } from '../../core/checkpoints/selection.ts';
import { describeKept, type RestoreOutcome, type RestorePlan } from '../../domain/restore.ts';
import { count, oneLine } from '../../domain/text.ts';
import { type Lines, paint } from '../output.ts';
import { skippedLines } from './checkpoint.ts';
import { section, since } from './layout.ts';
import { undoCommand } from './undo.ts';

const VERBS: Record<string, string> = { added: 'create', modified: 'overwrite', deleted: 'delete' };

function limited(lines: string[], limit: number): Lines {
  return lines.length > limit
    ? [...lines.slice(0, limit), `  and ${lines.length - limit} more; --dry-run lists all`]
    : lines;
}

export function keptLines({ kept }: Pick<RestorePlan, 'kept'>, limit: number = Number.POSITIVE_INFINITY): Lines {
  return section(
    'Kept as they are',
    limited(
      kept.map((one) => `  ${describeKept(one)}`),
      limit,
    ),
  );
}

export function restorePlanView(plan: RestorePlan, limit: number = Number.POSITIVE_INFINITY): Lines {
  const { checkpoint, changes, warnings } = plan;
  const name = `checkpoint #${checkpoint.id} (${checkpoint.kind}, ${since(checkpoint.createdAt)})`;
  // Deletions first, so that a long list never hides them.
  const lines = changes
    .toSorted((a, b) => Number(b.kind === 'deleted') - Number(a.kind === 'deleted'))
    .map(
      ({ kind, path }) =>
        `  ${paint(kind === 'deleted' ? 'red' : 'dim', String(VERBS[kind]).padEnd(10))} ${oneLine(path)}`,
    );
  return [
    paint(
      'bold',
      changes.length > 0
        ? `Restoring ${name} changes ${count(changes.length, 'file')}`
        : `Nothing to restore from ${name}`,
    ),
    ...limited(lines, limit),
    ...keptLines(plan, limit),
    ...skippedLines(checkpoint),
    ...warnings.flatMap((warning) => ['', `${paint('yellow', '!')} ${oneLine(warning)}`]),
  ];
}

export function restoredLine({ checkpoint, paths, changes, safety }: RestoreOutcome, root: string): string {
  if (!safety) return 'Nothing was changed.';
  const changed = (paths ?? []).filter((named) => changes.some(({ path }) => isWithin(path, named)));
  return `Restored ${count(changes.length, 'file')} from checkpoint #${checkpoint.id}. To undo: ${undoCommand(root, safety.id, changed)}`;
}
