import { count } from '../../src/domain/text.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import type { Outcome } from '../../store/dialog.ts';
import { taskName, withTask } from './task.ts';

export const FIRST_SNAPSHOT = 'The first checkpoint stores every file, which can take a while…';

export function askForCheckpoint(dashboard: Dashboard): Outcome {
  const { project, dialog, notice, view } = dashboard;
  return withTask(dashboard, 'A checkpoint belongs to a task.', (task) =>
    dialog.form({
      title: 'Checkpoint',
      intro: `Saves the working tree for ${taskName(task)}`,
      fields: [
        { label: 'Note', placeholder: 'optional: Enter alone saves' },
        { label: 'Decision', placeholder: 'optional: what was settled' },
        { label: 'Tests', placeholder: 'optional: what was run, and how it went' },
      ],
      submit: async (note, decision, testReport) => {
        notice.say('busy', 'Taking a checkpoint…');
        const { createCheckpoint } = await import('../../src/core/checkpoints/create.ts');
        const input = { taskId: task.id, note, decisions: decision ? [decision] : [], testReport };
        const onFirstSnapshot = (): void => notice.say('busy', FIRST_SNAPSHOT);
        const { id, skipped } = await createCheckpoint(project, input, undefined, { onFirstSnapshot });
        view.reveal('history', `checkpoint ${id}`);
        if (skipped.length === 0) return notice.say('done', `Checkpoint ${id} saved.`);
        const names = skipped.slice(0, 3).map(({ path, reason }) => `${path} (${reason})`);
        notice.say('warning', `Checkpoint ${id} saved without ${count(skipped.length, 'path')}: ${names.join(', ')}.`);
      },
    }),
  );
}
