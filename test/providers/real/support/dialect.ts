import type { IncomingHttpHeaders } from 'node:http';

/** One thing that the scripted model does in answer to one request. */
export type Reply =
  | { text: string }
  | { shell: string }
  /** An absolute path that does not exist yet. */
  | { create: string; content: string }
  /** An absolute path, and a whole line of that file to replace. */
  | { edit: string; from: string; to: string }
  | { mcp: string; args?: object; server?: string }
  /** Any other tool, by the CLI's own name for it. */
  | { tool: string; input: object }
  /** Seconds since the epoch. */
  | { quotaResetsAt: number };

export interface HttpAnswer {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** How one vendor's API spells a conversation. */
export interface Dialect {
  path: string | RegExp;
  /** False for a request on the side, such as the one for a title. */
  isTurn(body, headers: IncomingHttpHeaders, path: string): boolean;
  /** What the model reads, apart from its tools and built-in instructions. */
  messages(body): unknown[];
  /** The outputs of the conversation's tool calls, oldest first. */
  toolResults(body): unknown[];
  answer(reply: Reply, serial: number, path: string): HttpAnswer;
}

export function eventStream(events: { type: string; [field: string]: unknown }[]): HttpAnswer {
  const body = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
  return { status: 200, headers: { 'content-type': 'text/event-stream' }, body };
}

export function tooManyRequests(body: object, headers: Record<string, string>): HttpAnswer {
  return { status: 429, headers: { 'content-type': 'application/json', ...headers }, body: JSON.stringify(body) };
}
