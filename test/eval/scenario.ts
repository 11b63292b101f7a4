import type { Todo } from '../../src/domain/log/events.ts';
import type { LogOptions, LogProvider } from '../support/logs/index.ts';

export const FACT_KINDS = [
  'goal',
  'rule',
  'correction',
  'user-decision',
  'agent-decision',
  'dead-end',
  'failing-command',
  'failing-line',
  'todo',
  'last-request',
  'cut-off',
] as const;

export const WITHDRAWN_KINDS = ['old-rule', 'old-plan', 'old-todo', 'rewound', 'fixed-test'] as const;

/** Words that the brief has to hold. */
export interface Fact {
  kind: (typeof FACT_KINDS)[number];
  text: string;
}

/** Words that no longer hold. */
export interface Withdrawn {
  kind: (typeof WITHDRAWN_KINDS)[number];
  text: string;
  /** The correction that ended a rule or a plan. */
  withdrawnBy?: string;
}

export interface Secret {
  kind: string;
  value: string;
  /** The text that it stands in, without it. A search for this finds the place. */
  around: string;
}

export type Step =
  | { type: 'session'; provider: LogProvider; shape: LogOptions['shape']; resume: boolean }
  | { type: 'user' | 'mid-turn' | 'agent' | 'compact' | 'edit' | 'unfinished-run' | 'unfinished-edit'; text: string }
  | { type: 'run'; text: string; exitCode: number; output: string }
  | { type: 'todos'; todos: Todo[] }
  | { type: 'rewind'; turns: number }
  | { type: 'interrupt' | 'limit' };

export interface Scenario {
  name: string;
  set: string;
  steps: Step[];
  facts: Fact[];
  withdrawn: Withdrawn[];
  secrets: Secret[];
  /** All generated text, which no planted string may be part of. */
  filler: string[];
}

/** A step as someone reading the conversation would see it. */
export function plainText(step: Step): string {
  if (step.type === 'run') return `$ ${step.text}\n${step.output}`;
  if (step.type === 'todos') return step.todos.map(({ status, text }) => `${status}: ${text}`).join('\n');
  return 'text' in step ? `${step.type}: ${step.text}` : '';
}

export function countTurns({ steps }: Scenario): number {
  return steps.filter(({ type }) => type === 'user').length;
}
