import { hookFormat } from '../hook-format.ts';
import { providerHome } from '../log-folder.ts';
import type { Provider } from '../provider.ts';
import { findLog } from './find-log.ts';

export const claude: Provider = {
  name: 'claude',
  label: 'Claude Code',
  command: 'claude',
  testedVersion: '2.1.358',
  installCommand: 'npm install -g @anthropic-ai/claude-code',
  loginCommand: 'claude auth login',
  capabilities: {
    hookLimit: 10_000,
    racesMcp: true,
    forks: true,
    brief: 'Hooks',
    mcp: '`--mcp-config`',
    hooks: '`--settings`',
    resume: '`--resume <id>`',
    log: 'Transcript',
    limits: 'Log',
    meter: null,
  },
  account: (env) => providerHome(env, 'CLAUDE_CONFIG_DIR', '.claude'),
  hook: hookFormat,
  loadHookSetup: async () => (await import('./hook-setup.ts')).hookSetup,
  findLog,
  readLog: async (...args) => (await import('./read-log.ts')).readLog(...args),
  listConversations: async (...args) => (await import('./list-conversations.ts')).listConversations(...args),
  findAgent: async (conversation, env) => (await import('./find-agent.ts')).findAgent(conversation, env),
  plan: async (request) => (await import('./plan.ts')).plan(request),
  readCost: async (logPath) => (await import('./cost.ts')).readCost(logPath),
  readLogin: async (installation) => (await import('./login.ts')).readLogin(installation),
};
