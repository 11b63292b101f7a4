import { anthropic } from '../anthropic.ts';
import { type Cli, DUMMY_KEY } from '../cli.ts';
import { promptScreen } from '../prompt-screen.ts';

export const cli: Cli = {
  package: '@anthropic-ai/claude-code',
  dialect: anthropic,
  screen: promptScreen,
  setUp: ({ url, root, options }) => ({
    env: {
      ANTHROPIC_BASE_URL: url,
      [options.subscription ? 'CLAUDE_CODE_OAUTH_TOKEN' : 'ANTHROPIC_API_KEY']: DUMMY_KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_MAX_RETRIES: '1',
      DISABLE_TELEMETRY: '1',
      DISABLE_AUTOUPDATER: '1',
    },
    homeFiles: {
      '.claude.json': JSON.stringify({
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: [DUMMY_KEY.slice(-20)] },
        projects: { [root]: { hasTrustDialogAccepted: true } },
        ...options.claudeState,
      }),
      '.claude/settings.json': JSON.stringify({
        // Auto mode would ask the model about each tool call, and offer itself in a dialog.
        permissions: { disableAutoMode: 'disable', allow: ['Bash', 'Edit', 'Write'] },
        ...options.claudeSettings,
      }),
    },
  }),
};
