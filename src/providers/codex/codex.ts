import { hookFormat } from '../hook-format.ts';
import { providerHome } from '../log-folder.ts';
import type { Provider } from '../provider.ts';
import { findLog } from './find-log.ts';

export const codex: Provider = {
  name: 'codex',
  label: 'Codex',
  command: 'codex',
  testedVersion: '0.177.4',
  installCommand: 'npm install -g @openai/codex',
  loginCommand: 'codex login',
  capabilities: {
    hookLimit: null,
    racesMcp: false,
    forks: true,
    brief: 'A hook',
    mcp: '`-c`',
    hooks: '`-c`',
    resume: '`resume <id>`',
    log: 'Rollout',
    limits: 'Log',
    meter: 'Log',
  },
  account: (env) => providerHome(env, 'CODEX_HOME', '.codex'),
  hook: hookFormat,
  loadHookSetup: async () => (await import('./hook-setup.ts')).hookSetup,
  findLog,
  readLog: async (...args) => (await import('./read-log.ts')).readLog(...args),
  listConversations: async (...args) => (await import('./list-conversations.ts')).listConversations(...args),
  findAgent: async (conversation, env) => (await import('./find-agent.ts')).findAgent(conversation, env),
  plan: async (request) => (await import('./plan.ts')).plan(request),
  readMeters: async (logPath) => (await import('./meters.ts')).readMeters(logPath),
  readLogin: async (installation) => (await import('./login.ts')).readLogin(installation),
};
