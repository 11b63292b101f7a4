import type { Todo } from '../../domain/log/events.ts';
import { asText, type LogRecord } from '../log/record.ts';
import { asStatus } from '../log/todos.ts';

/** The todo list that TaskCreate and TaskUpdate build, one change at a time. */
export class TaskList {
  private readonly tasks = new Map<string, Todo>();

  create(id: string, input: LogRecord): Todo[] {
    // Once every task is done, the next one begins a new list.
    if (this.todos().every((todo) => todo.status === 'completed')) this.tasks.clear();
    this.tasks.set(id, { text: asText(input.subject), status: 'pending' });
    return this.todos();
  }

  update({ taskId, subject, status }: LogRecord): Todo[] | undefined {
    const id = typeof taskId === 'number' ? `${taskId}` : asText(taskId);
    const task = this.tasks.get(id);
    if (!task) return undefined;
    if (status === 'deleted') this.tasks.delete(id);
    else this.tasks.set(id, { text: asText(subject) || task.text, status: asStatus(status ?? task.status) });
    return this.todos();
  }

  private todos(): Todo[] {
    return [...this.tasks.values()];
  }
}
