import { chatCompletions } from '../chat-completions.ts';
import { type Cli, DUMMY_KEY } from '../cli.ts';

export const cli: Cli = {
  package: '@github/copilot',
  dialect: chatCompletions({
    shell: (command) => ['bash', { command, description: 'Run it' }],
    create: (path, content) => ['create', { path, file_text: content }],
    edit: (path, from, to) => ['edit', { path, old_str: from, new_str: to }],
    mcpName: (server, tool) => `${server}-${tool}`,
  }),
  screen: {
    idle: '? help',
    holds: (screen, line) => screen.split('❯').at(-1).includes(line),
    isTurnOver: (screen, lastWords) => screen.includes(lastWords) && screen.includes('? help'),
    clear: '/clear',
    quit: '/exit',
  },
  setUp: ({ url, root }) => ({
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
      COPILOT_MODEL: 'mock-1',
      COPILOT_AUTO_UPDATE: 'false',
    },
    homeFiles: { '.copilot/config.json': JSON.stringify({ trustedFolders: [root] }) },
  }),
};
