import { type Cli, DUMMY_KEY } from '../cli.ts';
import { google } from '../google.ts';

const IDLE = 'Type your message or';

export const cli: Cli = {
  package: '@google/gemini-cli',
  dialect: google,
  screen: {
    idle: IDLE,
    // Enter runs the first command that is suggested, and the list lags behind the prompt.
    holds: (screen, line) =>
      line.startsWith('/')
        ? new RegExp(`> ${line}[\\s▀▄─]+${line.slice(1)} `).test(screen)
        : !screen.includes(IDLE) && screen.includes(line),
    pasteGuardMs: 400,
    isTurnOver: (screen, lastWords) => screen.includes(lastWords) && !/esc to cancel/.test(screen),
    clear: '/clear',
    quit: '/quit',
  },
  setUp: ({ url, root }) => ({
    env: { GEMINI_API_KEY: DUMMY_KEY, GOOGLE_GEMINI_BASE_URL: url },
    homeFiles: {
      '.gemini/settings.json': JSON.stringify(
        {
          security: { auth: { selectedType: 'gemini-api-key' } },
          general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
          privacy: { usageStatisticsEnabled: false },
          // The default would first ask a model which model to ask.
          model: { name: 'gemini-2.5-flash' },
        },
        null,
        2,
      ),
      '.gemini/trustedFolders.json': JSON.stringify({ [root]: 'TRUST_FOLDER' }),
      '.gemini/policies/tests.toml': `[[rule]]
toolName = ["run_shell_command", "write_file", "replace", "write_todos"]
decision = "allow"
allowRedirection = true
priority = 100
`,
    },
  }),
};
