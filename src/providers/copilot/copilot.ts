import { hookFormat } from '../hook-format.ts';
import type { Provider } from '../provider.ts';
import { copilotHome, findLog } from './folders.ts';

export const copilot: Provider = {
  name: 'copilot',
  label: 'Copilot CLI',
  command: 'copilot',
  testedVersion: '1.0.102',
  installCommand: 'npm install -g @github/copilot',
  loginCommand: 'copilot login',
  capabilities: {
    hookLimit: null,
    racesMcp: false,
    brief: 'A hook',
    mcp: '`--additional-mcp-config`',
    hooks: '`--plugin-dir`',
    resume: '`--resume <id>`',
    log: 'Event log',
    limits: 'Log',
    meter: null,
  },
  account: copilotHome,
  // A hook that is named as in Claude Code gets its input in that form too.
  hook: { parse: hookFormat.parse, reply: (additionalContext) => JSON.stringify({ additionalContext }) },
  findLog,
  readLog: async (...args) => (await import('./read-log.ts')).readLog(...args),
  listConversations: async (...args) => (await import('./list-conversations.ts')).listConversations(...args),
  findAgent: async (conversation, env) => (await import('./find-agent.ts')).findAgent(conversation, env),
  plan: async (request) => (await import('./plan.ts')).plan(request),
  readLogin: async (installation) => (await import('./login.ts')).readLogin(installation),
};
