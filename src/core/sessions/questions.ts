import type { BriefFacts } from '../../domain/brief/facts.ts';
import { describeBranchChange } from '../../domain/drift.ts';
import { BatonError, type ErrorCode } from '../../domain/errors.ts';
import type { NativeConversation } from '../../domain/log/events.ts';
import type { Task } from '../../domain/task.ts';
import { describeConversation } from '../conversations/describe.ts';
import type { LaunchInput } from './target.ts';

export interface Answer {
  key: string;
  label: string;
  /** To be added to the launch's input, which is then tried again. */
  input: Partial<LaunchInput>;
}

/** A refusal that the user can lift. A front end that cannot ask shows the hint, which names the flags. */
export class Question extends BatonError {
  constructor(
    code: ErrorCode,
    message: string,
    hint: string,
    readonly answers: Answer[],
  ) {
    super(code, message, hint);
  }
}

export function outsideQuestion(task: Task, conversation: NativeConversation): Question {
  return new Question(
    'outside_conversation',
    `A newer conversation is outside task #${task.id}. It is ${describeConversation(conversation)}`,
    'Add --outside attach, --outside new-task or --outside ignore.',
    [
      { key: 'a', label: `Attach it to task #${task.id}`, input: { outside: 'attach' } },
      { key: 'n', label: 'Make a new task from it', input: { outside: 'new-task' } },
      { key: 'i', label: 'Ignore it', input: { outside: 'ignore' } },
    ],
  );
}

export function endAgentQuestion(code: ErrorCode, message: string): Question {
  return new Question(code, message, 'Quit it first, or add --end-agent to have baton end it.', [
    { key: 'y', label: 'End it and go on', input: { endAgent: true } },
  ]);
}

export function requireSameBranch({ drift, branchAccepted }: BriefFacts): void {
  if (!drift.branch || branchAccepted) return;
  const hint = 'Change back to that branch, or add --accept-branch to go on here.';
  throw new Question('other_branch', describeBranchChange(drift.branch), hint, [
    { key: 'y', label: 'Go on here', input: { acceptBranch: true } },
  ]);
}
