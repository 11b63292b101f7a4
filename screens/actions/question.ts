import type { Answer, Question } from '../../src/core/sessions/questions.ts';
import type { Dashboard } from '../../store/dashboard.ts';
import type { Outcome } from '../../store/dialog.ts';

/** Whatever a launch asks. Enter alone never ends an agent. */
export function askQuestion(
  { dialog }: Dashboard,
  { message, answers }: Question,
  retry: (answer: Answer) => Outcome,
): void {
  const harmless = answers.findIndex(({ input }) => !input.endAgent);
  dialog.menu({
    title: 'Before it starts',
    intro: message,
    choices: [
      ...answers.map((answer) => ({ label: answer.label, shortcut: answer.key, run: () => retry(answer) })),
      { label: 'Not now', shortcut: answers.some(({ key }) => key === 'n') ? undefined : 'n', run: () => {} },
    ],
    cursor: harmless >= 0 ? harmless : answers.length,
  });
}
