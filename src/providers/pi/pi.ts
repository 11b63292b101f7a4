import { hookFormat } from '../hook-format.ts';
import type { Provider } from '../provider.ts';
import { agentFolder, findLog } from './find-log.ts';

export const pi: Provider = {
  name: 'pi',
  label: 'pi',
  command: 'pi',
  testedVersion: '1.11.0',
  installCommand: 'npm install -g @earendil-works/pi-coding-agent',
  loginCommand: 'pi auth login <provider>',
  capabilities: {
    hookLimit: null,
    racesMcp: false,
    brief: 'Extension',
    mcp: 'Extension',
    hooks: 'Extension',
    resume: '`--session <log>`',
    log: 'Session file',
    limits: 'Log, extension',
    meter: null,
  },
  account: agentFolder,
  hook: hookFormat,
  findLog,
  readLog: async (...args) => (await import('./read-log.ts')).readLog(...args),
  listConversations: async (...args) => (await import('./list-conversations.ts')).listConversations(...args),
  // pi replaces its command line with its name.
  findAgent: async (conversation, env) =>
    (await import('../folder-agent.ts')).findFolderAgent(
      { ...pi, command: /^pi(-rpc)? *$/, server: /-rpc/ },
      conversation,
      env,
    ),
  plan: async (request) => (await import('./plan.ts')).plan(request),
  readLogin: async (installation) => (await import('./login.ts')).readLogin(installation),
};
