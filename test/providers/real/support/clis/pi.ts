import { chatCompletions } from '../chat-completions.ts';
import { type Cli, DUMMY_KEY } from '../cli.ts';

/** The editor lies between the last two rules, and the upper one says when pi is at work. */
const EDITOR = /^─+\n((?:(?!─).*\n)+)─+\n(?![\s\S]*^──)/m;

export const cli: Cli = {
  package: '@earendil-works/pi-coding-agent',
  extraPackages: { node: '24' },
  dialect: chatCompletions({
    shell: (command) => ['bash', { command }],
    create: (path, content) => ['write', { path, content }],
    edit: (path, oldText, newText) => ['edit', { path, edits: [{ oldText, newText }] }],
    mcpName: (server, tool) => `mcp__${server}__${tool}`,
  }),
  screen: {
    idle: EDITOR,
    holds: (screen, line) => EDITOR.exec(screen)?.[1].includes(line),
    isTurnOver: (screen, lastWords) => screen.includes(lastWords) && EDITOR.test(screen) && !screen.includes('Working'),
    clear: '/new',
    quit: '/quit',
  },
  setUp: ({ url }) => ({
    env: { PI_OFFLINE: '1', PI_TELEMETRY: '0', PI_SKIP_VERSION_CHECK: '1' },
    homeFiles: {
      '.pi/agent/models.json': JSON.stringify({
        providers: {
          mock: { baseUrl: `${url}/v1`, api: 'openai-completions', apiKey: DUMMY_KEY, models: [{ id: 'mock' }] },
        },
      }),
      '.pi/agent/settings.json': JSON.stringify({
        // pi would prefer a vendor whose key it finds among another CLI's variables.
        defaultProvider: 'mock',
        defaultModel: 'mock',
        // Otherwise a short conversation has nothing to compact.
        compaction: { keepRecentTokens: 1 },
      }),
    },
  }),
};
