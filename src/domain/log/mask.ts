import { maskSecrets } from '../secrets.ts';
import type { LogEvent } from './events.ts';

/** Masks all but a command's output, which is large and seldom shown: whoever shows that masks it. */
export function maskEvent(event: LogEvent): LogEvent {
  switch (event.type) {
    case 'user':
    case 'agent':
      return { ...event, text: maskSecrets(event.text) };
    case 'run':
      return { ...event, command: maskSecrets(event.command) };
    case 'unfinished':
      return { ...event, subject: maskSecrets(event.subject) };
    case 'plan':
      return { ...event, todos: event.todos.map((todo) => ({ ...todo, text: maskSecrets(todo.text) })) };
    case 'compaction':
      return { ...event, summary: event.summary && maskSecrets(event.summary) };
    default:
      return event;
  }
}
