import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Terminal } from '../support/terminal.ts';
import { BATON, type World } from './world.ts';

export const WRITERS = 16;

interface Writer {
  /** Rejects on any refusal or warning, "database is locked" among them. */
  write(decision: string, checkpoint: boolean): Promise<void>;
  close?(): Promise<void>;
}

function overCli({ root, env }: World): Writer {
  return {
    async write(decision, checkpoint) {
      const args = checkpoint ? ['checkpoint', 'create', '--decision'] : ['task', 'update', '--add-decision'];
      const { stderr } = await promisify(execFile)(process.execPath, [BATON, ...args, decision], { cwd: root, env });
      assert.equal(stderr, '');
    },
  };
}

async function overMcp({ root }: World, env: Record<string, string>): Promise<Writer> {
  const client = new Client({ name: 'writer', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BATON, 'mcp', 'serve'], cwd: root, env }),
  );
  return {
    async write(decision, checkpoint) {
      const { isError, content } = await client.callTool(
        checkpoint
          ? { name: 'create_checkpoint', arguments: { decisions: [decision] } }
          : { name: 'record_decision', arguments: { decision } },
      );
      assert(!isError, content[0].text);
    },
    close: () => client.close(),
  };
}

/** Half use the command and half an MCP server each, in one live session. Every third write is a checkpoint. */
export async function writeAtOnce(world: World, rounds: number): Promise<number> {
  const env = { ...world.env, STAND_IN_STEPS: '[{"wait":true}]' };
  const session = new Terminal(process.execPath, [BATON, 'run', 'codex'], { cwd: world.root, env });
  let writers: Writer[] = [];
  try {
    await session.waitFor('codex is waiting');
    const bound = JSON.parse(readFileSync(world.env.STAND_IN_RECORD, 'utf8')).env;
    writers = await Promise.all(
      Array.from({ length: WRITERS }, (_, index) => (index % 2 ? overCli(world) : overMcp(world, bound))),
    );
    let checkpoints = 0;
    const work = async (writer: Writer, index: number) => {
      for (let round = 0; round < rounds; round++) {
        const [decision, checkpoint] = [world.token(), (round + index) % 3 === 0];
        writeFileSync(join(world.root, `writer-${index}.txt`), decision);
        await writer.write(decision, checkpoint);
        world.ledger.entries.push(decision);
        checkpoints += Number(checkpoint);
      }
    };
    await Promise.all(writers.map(work));
    world.assertSound();
    assert.equal(world.rows("SELECT 1 FROM checkpoints WHERE kind = 'manual'").length, checkpoints);
    return world.ledger.entries.length;
  } finally {
    await Promise.all(writers.map((writer) => writer.close?.()));
    await session.close();
  }
}
