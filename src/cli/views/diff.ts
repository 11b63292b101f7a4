import { type AuthoredChange, type CheckpointDiff, describeCause } from '../../core/checkpoints/diff.ts';
import { count, oneLine, printable } from '../../domain/text.ts';
import { type Lines, paint, type Style } from '../output.ts';

const HUNK_STYLES: Record<string, Style> = { '+': 'green', '-': 'red', '@': 'cyan' };

function statLines(changes: AuthoredChange[]): Lines {
  const rows = changes.map((change) => ({
    ...change,
    kind: change.leftOut ? 'left out' : change.kind,
    size: change.leftOut ? '' : change.lines ? `+${change.lines.added} -${change.lines.removed}` : 'binary',
    by: describeCause(change),
  }));
  const widest = (column: 'size' | 'by'): number => rows.reduce((width, row) => Math.max(width, row[column].length), 0);
  const [sizeWidth, byWidth] = [widest('size'), widest('by')];
  return rows.map(
    ({ kind, size, by, path, from }) =>
      `  ${paint('dim', kind.padEnd(9))} ${size.padEnd(sizeWidth)}  ${paint('cyan', by.padEnd(byWidth))}  ${oneLine(from ? `${from} -> ${path}` : path)}`,
  );
}

function patchLines(text: string): Lines {
  let inHunk = false;
  return printable(text)
    .split('\n')
    .slice(0, -1)
    .map((line) => {
      // In a hunk, a line that begins with three dashes is content.
      inHunk = line.startsWith('@@') || (inHunk && !line.startsWith('diff '));
      const style = inHunk ? HUNK_STYLES[line.charAt(0)] : 'bold';
      return style ? paint(style, line) : line;
    });
}

export function diffView({ from, to, changes, patch }: CheckpointDiff): Lines {
  const span = to ? `from checkpoint #${from.id} to #${to.id}` : `since checkpoint #${from.id}`;
  if (changes.length === 0) return [`Nothing changed ${span}.`];
  return [
    paint('bold', `${count(changes.length, 'file')} changed ${span}`),
    ...statLines(changes),
    ...(patch ? ['', ...patchLines(patch.text)] : []),
    patch?.truncated && paint('yellow', 'The diff is too long and ends here. Name some paths after `--`.'),
  ];
}
