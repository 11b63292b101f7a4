import { chatCompletions } from '../chat-completions.ts';
import { type Cli, DUMMY_KEY } from '../cli.ts';

/** The prompt is the last box, and the only one with a foot. */
const PROMPT = /(?:^ *┃.*\n)+ *╹/m;

export const cli: Cli = {
  package: 'opencode-ai',
  dialect: chatCompletions({
    shell: (command) => ['bash', { command, description: 'Run it' }],
    create: (filePath, content) => ['write', { filePath, content }],
    edit: (filePath, oldString, newString) => ['edit', { filePath, oldString, newString }],
    mcpName: (server, tool) => `${server}_${tool}`,
  }),
  screen: {
    idle: /Build · mock[^\n]*\n *╹/,
    holds: (screen, line) => PROMPT.exec(screen)?.[0].includes(line),
    isTurnOver: (screen, lastWords) => screen.includes(lastWords) && !screen.includes('esc interrupt'),
    clear: '/new',
    quit: '/exit',
  },
  setUp: ({ url }) => ({
    env: {
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      // Before it loads a plugin, OpenCode waits for an install from npm.
      npm_config_offline: 'true',
    },
    homeFiles: {
      '.config/opencode/opencode.json': JSON.stringify({
        model: 'mock/mock',
        enabled_providers: ['mock'],
        provider: {
          mock: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${url}/v1`, apiKey: DUMMY_KEY },
            models: { mock: { cost: { input: 1000, output: 2000 } } },
          },
        },
      }),
    },
  }),
};
