import { hookFormat } from '../hook-format.ts';
import type { Provider } from '../provider.ts';
import { dataFolder, findLog } from './database.ts';

const PROCESS = { command: /^(?:\S*\/)?\.?opencode(?:\.exe)?(?: |$)/, server: /^\S+ (?:serve|web|acp)\b/ };

export const opencode: Provider = {
  name: 'opencode',
  label: 'OpenCode',
  command: 'opencode',
  testedVersion: '1.19.5',
  installCommand: 'npm install -g opencode-ai',
  loginCommand: 'opencode auth login',
  worksLoggedOut: true,
  capabilities: {
    hookLimit: null,
    racesMcp: false,
    brief: 'Plugin',
    mcp: '`OPENCODE_CONFIG_CONTENT`',
    hooks: 'Plugin',
    resume: '`--session <id>`',
    log: 'Database',
    limits: 'Log, plugin',
    meter: null,
  },
  account: dataFolder,
  hook: hookFormat,
  findLog,
  readLog: async (...args) => (await import('./read-log.ts')).readLog(...args),
  listConversations: async (...args) => (await import('./list-conversations.ts')).listConversations(...args),
  findAgent: async (conversation, env) =>
    (await import('../folder-agent.ts')).findFolderAgent({ ...opencode, ...PROCESS }, conversation, env),
  plan: async (request) => (await import('./plan.ts')).plan(request),
  readLogin: async (installation) => (await import('./login.ts')).readLogin(installation),
};
