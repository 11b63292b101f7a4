import { stripVTControlCharacters } from 'node:util';
import { LIMIT_PHRASES } from '../limit.ts';
import { usersOwnWords } from '../recall/turns.ts';
import { maskSecrets } from '../secrets.ts';
import type { LogEvent, Todo } from './events.ts';

/** An event as people read and search it. */
export interface LogLine {
  role: 'user' | 'agent' | 'edit' | 'run' | 'plan' | 'summary' | 'notice';
  at: string | null;
  text: string;
}

const TODO_MARKS: Record<Todo['status'], string> = { pending: '[ ]', in_progress: '[~]', completed: '[x]' };

function describe(event: LogEvent): [LogLine['role'], string] | undefined {
  switch (event.type) {
    case 'user':
      return usersOwnWords(event.text) ? ['user', usersOwnWords(event.text)] : ['notice', 'baton handed the task over'];
    case 'agent':
      return ['agent', event.text];
    case 'edit':
      return ['edit', event.path];
    case 'run':
      return [
        'run',
        `$ ${event.command}${event.exitCode ? ` (exit ${event.exitCode})` : ''}\n${event.output}`.trimEnd(),
      ];
    case 'unfinished':
      return ['notice', `Unfinished ${event.action}: ${event.subject}`];
    case 'plan':
      return ['plan', event.todos.map(({ status, text }) => `${TODO_MARKS[status]} ${text}`).join('\n')];
    case 'compaction':
      return ['summary', event.summary ?? 'The conversation was compacted.'];
    case 'interrupt':
      return ['notice', 'The user interrupted'];
    case 'limit':
      return ['notice', `The provider ${LIMIT_PHRASES[event.kind]}${event.resetsAt ? ` until ${event.resetsAt}` : ''}`];
    case 'tokens':
      return undefined;
  }
}

/** Masked. `wanted` sees the raw text first, so that a search does not pay to mask what cannot match. */
export function toLogLine(event: LogEvent, wanted: (text: string) => boolean = () => true): LogLine | undefined {
  const [role, text] = describe(event) ?? [];
  if (!role || !text || !wanted(text)) return undefined;
  return { role, at: event.at, text: maskSecrets(role === 'run' ? stripVTControlCharacters(text) : text) };
}
