import * as z from 'zod';
import { confirmMcpDelivery, findUndeliveredBrief } from '../core/handoffs/deliver.ts';
import { previewBrief } from '../core/handoffs/preview.ts';
import { BatonError } from '../domain/errors.ts';
import type { Session } from '../domain/session.ts';
import { paginate } from '../domain/text.ts';
import { type ReadTool, readTool, type ToolCall } from './tool.ts';

const PAGE_LENGTH = 8000;

/** One brief being read. Its pages must all come from the same text, whatever is written meanwhile. */
interface Reading {
  full: boolean;
  pages: string[];
  unread: Set<number>;
}

async function freshBrief({ project, session }: ToolCall<Session | undefined>, full: boolean): Promise<string> {
  const { text, notices } = await previewBrief(project, { taskId: session?.taskId, full }, session !== undefined);
  return text + notices.map((notice) => `\nFor the user: ${notice}`).join('');
}

async function beginReading({ project, session }: ToolCall<Session | undefined>, full: boolean): Promise<Reading> {
  const prepared = session && !full ? findUndeliveredBrief(project, session) : undefined;
  const pages = paginate(prepared ?? (await freshBrief({ project, session }, full)), PAGE_LENGTH);
  return { full, pages, unread: new Set(pages.keys()) };
}

export function handoffContextTool(): ReadTool {
  let reading: Reading | undefined;
  return readTool({
    name: 'get_handoff_context',
    description: 'The brief for this task, in pages. full: nothing left out.',
    input: z.object({ page: z.int().min(1).optional(), full: z.boolean().optional() }),
    async call({ page = 1, full = page > 1 && reading?.full === true }, call) {
      if (page === 1 || reading?.full !== full) reading = await beginReading(call, full);
      const { pages, unread } = reading;
      const text = pages[page - 1];
      if (text === undefined)
        throw new BatonError('bad_input', `There is no page ${page}.`, `The last is ${pages.length}.`);
      unread.delete(page - 1);
      if (call.session && unread.size === 0) confirmMcpDelivery(call.project, call.session);
      if (pages.length === 1) return text;
      const next = page < pages.length ? ` Call again with ${JSON.stringify({ page: page + 1, full })}.` : '';
      return `${text}\n[Page ${page} of ${pages.length}.${next}]`;
    },
  });
}
