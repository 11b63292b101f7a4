import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { CLIS } from './clis.ts';
import type { Reply } from './dialect.ts';

export interface ModelRequest {
  provider: string;
  /** The whole request, as it was sent. */
  json: string;
  /** Every string in the conversation, joined by line feeds. */
  text: string;
  toolResults: string[];
}

/** A function can answer from what the request holds. */
export type Step = Reply | ((request: ModelRequest) => Reply);

/** The vendors' APIs on loopback, answering from a script. Each provider has its name as the start of its paths. */
export class MockModel {
  /** The requests of the conversation proper, oldest first. */
  readonly requests: ModelRequest[] = [];
  /** Requests on the side. They use up none of the script. */
  readonly asides: ModelRequest[] = [];
  private readonly steps: Step[] = [];
  private readonly server = createServer((request, response) => {
    // A killed CLI may leave a request half sent.
    text(request).then(
      (json) => this.answer(request, json, response),
      () => response.destroy(),
    );
  });

  async listen(): Promise<string> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** Queues one step for each coming request. With none queued, the model says a few words. */
  script(...steps: Step[]): void {
    this.steps.push(...steps);
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  private answer({ url = '', headers }: IncomingMessage, json: string, response: ServerResponse): void {
    const [, provider, path] = /^\/(\w+)([^?]*)/.exec(url) ?? [];
    const dialect = CLIS[provider]?.dialect;
    const isKnown = dialect?.path instanceof RegExp ? dialect.path.test(path) : dialect?.path === path;
    if (!dialect || !isKnown || !json) return void response.writeHead(404).end();
    const body = JSON.parse(json);
    const request = {
      provider,
      json,
      text: strings(dialect.messages(body)),
      toolResults: dialect.toolResults(body).map(strings),
    };
    const isTurn = dialect.isTurn(body, headers, path);
    (isTurn ? this.requests : this.asides).push(request);
    const step = (isTurn && this.steps.shift()) || { text: 'Nothing is scripted.' };
    const serial = this.requests.length + this.asides.length;
    const answer = dialect.answer(typeof step === 'function' ? step(request) : step, serial, path);
    response.writeHead(answer.status, answer.headers).end(answer.body);
  }
}

function strings(value: unknown): string {
  if (typeof value === 'string') return value;
  return value && typeof value === 'object' ? Object.values(value).map(strings).join('\n') : '';
}
