import type { Provider } from '../provider.ts';
import { findLog } from './find-log.ts';
import { geminiHome } from './folders.ts';
import { hook } from './hook.ts';

export const gemini: Provider = {
  name: 'gemini',
  label: 'Gemini CLI',
  command: 'gemini',
  testedVersion: '0.72.0',
  installCommand: 'npm install -g @google/gemini-cli',
  loginCommand: 'gemini',
  capabilities: {
    hookLimit: null,
    racesMcp: false,
    needsSetup: true,
    racesResume: true,
    briefInPlan: true,
    brief: 'A context file',
    mcp: 'After `mcp setup`',
    hooks: 'After `mcp setup`',
    resume: '`--resume <id>`; for a switch, after `mcp setup`',
    log: 'Transcript',
    limits: 'Log, once you choose Stop',
    meter: null,
  },
  account: geminiHome,
  hook,
  loadHookSetup: async () => (await import('./hook-setup.ts')).hookSetup,
  findLog,
  readLog: async (...args) => (await import('./read-log.ts')).readLog(...args),
  listConversations: async (...args) => (await import('./list-conversations.ts')).listConversations(...args),
  traceLaunch: async (query) => (await import('./trace.ts')).traceLaunch(query),
  findAgent: async (conversation) => (await import('./find-agent.ts')).findAgent(conversation),
  plan: async (request) => (await import('./plan.ts')).plan(request),
  readLogin: async (installation) => (await import('./login.ts')).readLogin(installation),
};
