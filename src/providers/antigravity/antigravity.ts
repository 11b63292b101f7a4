import type { Provider } from '../provider.ts';
import { dataFolder, findLog } from './folders.ts';
import { hook } from './hook.ts';

export const antigravity: Provider = {
  name: 'antigravity',
  label: 'Antigravity',
  command: 'agy',
  testedVersion: null,
  installCommand: 'curl -fsSL https://antigravity.google/cli/install.sh | bash',
  loginCommand: 'agy',
  capabilities: {
    hookLimit: null,
    racesMcp: false,
    needsSetup: true,
    longestRetryMs: 70_000,
    brief: 'A hook after `mcp setup`; until then a file to read',
    mcp: 'After `mcp setup`',
    hooks: 'After `mcp setup`',
    resume: '`--conversation <id>`',
    log: 'Transcript',
    limits: 'Log',
    meter: null,
  },
  account: dataFolder,
  hook,
  loadHookSetup: async () => (await import('./hook-setup.ts')).hookSetup,
  findLog,
  readLog: async (...args) => (await import('./read-log.ts')).readLog(...args),
  listConversations: async (...args) => (await import('./list-conversations.ts')).listConversations(...args),
  traceLaunch: async (query) => (await import('./trace.ts')).traceLaunch(query),
  findAgent: async (conversation, env) => (await import('./find-agent.ts')).findAgent(conversation, env),
  plan: async (request) => (await import('./plan.ts')).plan(request),
  readLogin: async (installation) => (await import('./login.ts')).readLogin(installation),
};
