import { stringify } from 'smol-toml';
import { type Cli, DUMMY_KEY } from '../cli.ts';
import { openai } from '../openai.ts';
import { promptScreen } from '../prompt-screen.ts';

export const cli: Cli = {
  package: '@openai/codex',
  dialect: openai,
  screen: promptScreen,
  setUp: ({ url, root, options }) => ({
    env: { MOCK_KEY: DUMMY_KEY },
    homeFiles: {
      '.codex/config.toml': stringify({
        model_provider: 'mock',
        model_providers: { mock: { name: 'mock', base_url: `${url}/v1`, env_key: 'MOCK_KEY', wire_api: 'responses' } },
        check_for_update_on_startup: false,
        analytics: { enabled: false },
        feedback: { enabled: false },
        features: { plugins: false },
        projects: { [root]: { trust_level: 'trusted' } },
        ...options.codexConfig,
      }),
    },
  }),
};
