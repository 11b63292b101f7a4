import * as z from 'zod';
import { createCheckpoint, createCheckpointInput } from '../core/checkpoints/create.ts';
import { searchHistory, searchHistoryInput } from '../core/conversations/search.ts';
import { writerOf } from '../core/sessions/binding.ts';
import { updateTask, updateTaskInput } from '../core/tasks/update.ts';
import type { Session } from '../domain/session.ts';
import { type SessionTool, sessionTool, type ToolCall } from './tool.ts';

const DEFAULT_HITS = 10;
const MAX_HITS = 30;
const fields = updateTaskInput.shape;
const DECISION_FIELDS = { decision: 'decisions', rejected: 'rejected', rule: 'constraints' } as const;

function append({ project, session }: ToolCall<Session>, update: z.input<typeof updateTaskInput>): object {
  const { entries } = updateTask(project, { ...update, id: session.taskId }, writerOf(session));
  return { recorded: entries.map(({ id, kind }) => ({ id, kind })) };
}

export const SESSION_TOOLS: readonly SessionTool[] = [
  sessionTool({
    name: 'search_history',
    description: "Search this task's earlier conversations, with any agent, by a few words.",
    input: z.object({ query: searchHistoryInput.shape.query, limit: z.int().min(1).max(MAX_HITS).optional() }),
    writes: false,
    async call({ query, limit = DEFAULT_HITS }, { project, session }) {
      const { hits, ...result } = await searchHistory(project, { query, limit, taskId: session.taskId });
      return {
        ...result,
        hits: hits.map(({ role, provider, turn, at, text }) => ({ role, provider, turn, at, text })),
      };
    },
  }),
  sessionTool({
    name: 'set_current_work',
    description: 'Say what you are working on now. Omit to clear.',
    input: z.strictObject({ current_work: fields.work }),
    call: ({ current_work: work = '' }, call) => append(call, { work }),
  }),
  sessionTool({
    name: 'mark_completed',
    description: 'Mark steps done or issues fixed, each by id or text.',
    input: z.object({ items: fields.completed.unwrap() }),
    call: ({ items }, call) => append(call, { completed: items }),
  }),
  sessionTool({
    name: 'add_remaining',
    description: 'Add steps still to do.',
    input: z.object({ items: fields.remaining.unwrap() }),
    call: ({ items }, call) => append(call, { remaining: items }),
  }),
  sessionTool({
    name: 'record_issue',
    description: 'Record known problems.',
    input: z.object({ items: fields.issues.unwrap() }),
    call: ({ items }, call) => append(call, { issues: items }),
  }),
  sessionTool({
    name: 'record_decision',
    description: "Record a decision, a rejected path, or a standing rule in the user's own words.",
    input: z.strictObject({
      decision: fields.decisions.unwrap().element,
      reason: fields.reason,
      kind: z.enum(['decision', 'rejected', 'rule']).optional(),
    }),
    call: ({ decision, reason, kind = 'decision' }, call) =>
      append(call, { [DECISION_FIELDS[kind]]: [decision], reason }),
  }),
  sessionTool({
    name: 'create_checkpoint',
    description: 'Snapshot the working tree and the journal.',
    input: z.strictObject({
      decisions: createCheckpointInput.shape.decisions,
      test_summary: createCheckpointInput.shape.testReport,
      note: createCheckpointInput.shape.note,
    }),
    async call({ test_summary: testReport, ...input }, { project, session }) {
      const fromSession = { ...input, testReport, taskId: session.taskId };
      const { id, skipped } = await createCheckpoint(project, fromSession, writerOf(session));
      return { id, skipped };
    },
  }),
];
