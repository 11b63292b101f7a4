import { join } from 'node:path';
import { hookCallerSource } from '../hook-caller.ts';
import { pathInDatabase } from '../log/location.ts';
import type { LaunchRequest } from '../provider.ts';
import { databaseFile } from './database.ts';

/** Empty at the launch. The plugin puts its process id there, which an OpenCode that the agent starts then inherits. */
export const OWNER_VARIABLE = 'BATON_OPENCODE_PID';
export const PROMPT_FILE = 'prompt.json';
/** OpenCode's own back-off stays below this. A longer wait is one that the vendor asked for. */
const FAR_RETRY_MS = 60_000;

/** The module that OpenCode loads for one launch. OpenCode calls its export again when it reloads its settings. */
export function pluginSource({ hookCommands, env, launchDir, resume }: LaunchRequest): string {
  return `import { existsSync, readFileSync, rmSync } from 'node:fs';
${hookCallerSource(hookCommands)}
const LOG_PREFIX = ${JSON.stringify(pathInDatabase(databaseFile(env), ''))};
const PROMPT_FILE = ${JSON.stringify(join(launchDir, PROMPT_FILE))};
const RESUMED = ${JSON.stringify(resume?.nativeId ?? null)};

const regrounds = new Map();
let current;
let isBusy = false;

export async function baton({ client, directory }) {
  if ((process.env.${OWNER_VARIABLE} ||= String(process.pid)) !== String(process.pid)) return {};

  const hook = (name, id, fields) =>
    callHook({ hook_event_name: name, session_id: id, transcript_path: LOG_PREFIX + id, cwd: directory, ...fields });
  const readSession = (id) => client.session.get({ path: { id } }).then(({ data }) => data, () => undefined);

  if (existsSync(PROMPT_FILE)) {
    const body = JSON.parse(readFileSync(PROMPT_FILE, 'utf8'));
    rmSync(PROMPT_FILE);
    // Not awaited: OpenCode answers only once its plugins have loaded. The agent decides the permissions, so it stays.
    readSession(RESUMED)
      .then((session) => client.session.promptAsync({ path: { id: RESUMED }, body: { agent: session?.agent, ...body } }))
      .catch(() => {});
  }

  return {
    // The hook waits for a message, so that a brief counts as delivered only when a request carries it.
    async 'chat.message'({ sessionID: id }, { message, parts }) {
      let text = regrounds.get(id);
      regrounds.delete(id);
      if (id !== current) {
        if ((await readSession(id))?.parentID) return;
        const source = id === RESUMED ? 'resume' : current ? 'clear' : 'startup';
        current = id;
        text = await hook('SessionStart', id, { source });
      }
      // Parts are ordered by id, and this one sorts before the user's own.
      const part = { id: 'prt_0' + message.id.slice(4), messageID: message.id, sessionID: id };
      if (text) parts.unshift({ ...part, type: 'text', text, synthetic: true });
    },

    async 'experimental.session.compacting'({ sessionID: id }) {
      if (id !== (current ?? RESUMED)) return;
      await hook('PreCompact', id);
      if (current) regrounds.set(id, await hook('SessionStart', id, { source: 'compact' }));
    },
    // A turn can go on after a compaction. Until the next message stores the reground, each request gets it from here.
    async 'experimental.chat.system.transform'({ sessionID: id }, { system }) {
      if (regrounds.get(id)) system[0] += '\\n\\n' + regrounds.get(id);
    },

    async event({ event: { type, properties } }) {
      if (type !== 'session.status' || !current) return;
      const { sessionID: id, status } = properties;
      // While OpenCode waits to retry, its database shows nothing. A subagent's wait holds up the conversation too.
      if (status.type === 'retry' && status.next > Date.now() + ${FAR_RETRY_MS}) {
        await hook('Limit', current, { error: status.message, resets_at: status.next });
      }
      if (id !== current) return;
      const hasStopped = isBusy && status.type === 'idle';
      isBusy = status.type !== 'idle';
      if (hasStopped) await hook('Stop', id);
    },
  };
}
`;
}
