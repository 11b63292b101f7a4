import { resolve } from 'node:path';
import type { LogEvent } from '../../domain/log/events.ts';
import type { Span } from '../log/file.ts';
import type { Kind } from '../log/outline.ts';
import { boundOutput } from '../log/output.ts';
import type { Interpreter, Visit } from '../log/read.ts';
import { asCount, asRecords, asText, type LogRecord, parseRecord } from '../log/record.ts';
import { asTodos } from '../log/todos.ts';
import type { Database } from './database.ts';
import { limitOf } from './limit.ts';
import { isRefused, partReader, replyIn, textOf } from './parts.ts';

type Place = Pick<LogEvent, 'offset' | 'at'>;

const EDIT_TOOLS = ['edit', 'multiedit', 'write'];

/** A message holds its calls with their results, so nothing carries over to the next. */
export function messageInterpreter(db: Database, visit: Visit): Interpreter {
  const readParts = partReader(db);
  const select = db.prepare<[number], { id: string; data: string }>('SELECT id, data FROM message WHERE rowid = ?');
  return {
    read({ offset }: Span, kind: Kind): void {
      const row = select.get(offset);
      const message = row && parseRecord(row.data);
      if (!row || !message) return;
      const place = { offset, at: timeOf(message.time?.completed ?? message.time?.created) };
      const parts = readParts(row.id);
      if (message.role === 'user') visit({ type: 'user', ...place, text: textOf(parts), midTurn: kind === 'midTurn' });
      else for (const event of readAnswer(message, parts, place)) visit(event);
    },
    settle(): void {},
  };
}

function timeOf(milliseconds: unknown): string | null {
  return asCount(milliseconds) ? new Date(asCount(milliseconds)).toJSON() : null;
}

function* readAnswer(message: LogRecord, parts: LogRecord[], place: Place): Generator<LogEvent> {
  const { summary, finish, error, path, tokens } = message;
  const text = textOf(parts);
  if (summary !== true && text) yield { type: 'agent', ...place, text };
  if (summary === true && finish && !error) yield { type: 'compaction', ...place, summary: text || null };

  const counts = {
    input: asCount(tokens?.input) + asCount(tokens?.cache?.write),
    cachedInput: asCount(tokens?.cache?.read),
    output: asCount(tokens?.output) + asCount(tokens?.reasoning),
  };
  // OpenCode logs a cost of 0 for a model whose price it does not know.
  const cost = asCount(message.cost);
  if (Object.values(counts).some(Boolean)) yield { type: 'tokens', ...place, ...counts, ...(cost ? { cost } : {}) };

  for (const part of parts.filter(({ type }) => type === 'tool')) {
    yield* readCall(part, asText(path?.cwd) || '/', place);
    const reply = replyIn(part);
    if (reply) yield { type: 'user', ...place, text: reply, midTurn: true };
  }
  const limit = limitOf(message);
  if (limit) yield { type: 'limit', ...place, ...limit };
  if (error?.name === 'MessageAbortedError') yield { type: 'interrupt', ...place };
}

function* readCall(part: LogRecord, cwd: string, place: Place): Generator<LogEvent> {
  const { status, input, output, metadata } = part.state ?? {};
  const command = part.tool === 'bash' ? asText(input?.command) : '';
  const path = EDIT_TOOLS.includes(part.tool) && asText(input?.filePath) ? resolve(cwd, input.filePath) : '';
  // A command that was stopped or timed out counts as completed, with a null for its code.
  const isCutOff = command
    ? status !== 'completed' || metadata?.exit === null
    : status !== 'completed' && status !== 'error';
  if (isCutOff || isRefused(part)) {
    const action = command ? 'run' : path ? 'edit' : 'tool';
    return yield { type: 'unfinished', ...place, action, subject: command || path || asText(part.tool) };
  }
  if (status !== 'completed') return;
  if (command) {
    const exitCode = typeof metadata?.exit === 'number' ? metadata.exit : null;
    yield {
      type: 'run',
      ...place,
      command,
      exitCode,
      output: output === '(no output)' ? '' : boundOutput(asText(output)),
    };
  }
  if (path) yield { type: 'edit', ...place, path };
  if (part.tool === 'todowrite') {
    const todos = asRecords(input?.todos).filter((todo) => todo.status !== 'cancelled');
    yield { type: 'plan', ...place, todos: asTodos(todos, 'content') };
  }
  for (const { filePath, movePath } of part.tool === 'apply_patch' ? asRecords(metadata?.files) : []) {
    for (const changed of [filePath, movePath].filter(asText)) yield { type: 'edit', ...place, path: changed };
  }
}
