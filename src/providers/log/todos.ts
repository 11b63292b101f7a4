import type { Todo } from '../../domain/log/events.ts';
import { asRecords, asText } from './record.ts';

/** A provider's todo list, whose items have their text in `field`. */
export function asTodos(items: unknown, field: string): Todo[] {
  return asRecords(items)
    .map((item) => ({ text: asText(item[field]), status: asStatus(item.status) }))
    .filter((todo) => todo.text);
}

export function asStatus(status: unknown): Todo['status'] {
  return status === 'completed' || status === 'in_progress' ? status : 'pending';
}
