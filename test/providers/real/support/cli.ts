import type { Dialect } from './dialect.ts';

export const DUMMY_KEY = 'dummy-key-for-the-mock-model';

/** All that the tests know of one real CLI. Each file in `clis/` is named after its provider and exports one. */
export interface Cli {
  /** The npm package, which is installed at the provider's tested version. */
  package: string;
  /** Versions by package name. With `node` among them, the CLI runs on that Node. */
  extraPackages?: Record<string, string>;
  dialect: Dialect;
  /** Points the CLI at the mock model, and answers its first-run questions. */
  setUp(place: Place): { env: Record<string, string>; homeFiles: Record<string, string> };
  screen: Screen;
}

export interface Place {
  /** Where the mock model answers this CLI, without a version such as `/v1`. */
  url: string;
  home: string;
  root: string;
  options: WorldOptions;
}

/** How to read and work a CLI's own interface. */
export interface Screen {
  /** Shows while it takes a message. */
  idle: string | RegExp;
  /** Whether a pasted line has reached the prompt, so that Enter submits it. */
  holds(screen: string, line: string): boolean;
  /** For how long after a paste it reads Enter as a line break. Nothing on the screen shows that. */
  pasteGuardMs?: number;
  /** Whether the turn that ended in these words is over. */
  isTurnOver(screen: string, lastWords: string): boolean;
  /** The commands that begin a new conversation, and that quit. */
  clear: string;
  quit: string;
}

export interface WorldOptions {
  /** The providers that are installed and set up. Claude and Codex by default. */
  providers?: string[];
  /** The name of the project's folder. */
  folder?: string;
  /** Logs Claude in as a subscriber, whose quota can run out, in place of an API key. */
  subscription?: boolean;
  /** Added to the user's own `settings.json`, `.claude.json` and `config.toml`. */
  claudeSettings?: object;
  claudeState?: object;
  codexConfig?: object;
}
