import type { Hit, PinKind } from '../../src/core/conversations/search.ts';
import { clip, oneLine } from '../../src/domain/text.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import type { Outcome } from '../../store/dialog.ts';
import { withTask } from './task.ts';

const KINDS: Record<PinKind, { label: string; shortcut: string }> = {
  constraint: { label: 'Constraint', shortcut: 'c' },
  requirement: { label: 'Requirement', shortcut: 'r' },
  decision: { label: 'Decision', shortcut: 'd' },
  rejected: { label: 'Rejected path', shortcut: 'x' },
  issue: { label: 'Issue', shortcut: 'i' },
  step: { label: 'Step', shortcut: 's' },
  note: { label: 'Note', shortcut: 'n' },
};

export function askToPin(dashboard: Dashboard, hit: Hit): Outcome {
  const { project, dialog, notice } = dashboard;
  return withTask(dashboard, 'A journal belongs to a task.', async ({ id: taskId }) => {
    const { PIN_KINDS, defaultPinKind, pinHit } = await import('../../src/core/conversations/search.ts');
    const pin = (kind: PinKind): void => {
      pinHit(project, hit, { kind, taskId });
      notice.say('done', `${KINDS[kind].label} pinned to the journal of task #${taskId}.`);
    };
    dialog.menu({
      title: 'Pin to the journal as',
      intro: clip(oneLine(hit.text), 160),
      choices: PIN_KINDS.map((kind) => ({ ...KINDS[kind], run: () => pin(kind) })),
      cursor: PIN_KINDS.indexOf(defaultPinKind(hit)),
    });
  });
}
