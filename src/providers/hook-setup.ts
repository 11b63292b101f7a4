import type { Env, Installation } from './provider.ts';

/** The word that marks a hook or a server as installed, and not part of a launch. */
export const INSTALLED = '--installed';

/** By file, the containers that installs had to create, so that an uninstall removes those and no others. */
export type Created = Record<string, string[]>;

export interface FileEdit {
  path: string;
  /** Null where there is no file. */
  before: string | null;
  after: string | null;
  created: string[];
}

export interface InstallRequest extends Installation {
  hookCommand: string[];
  mcpCommand: string[];
  /** Variables that the MCP server must get, if they are set. */
  mcpVariables: string[];
  /** What to do about a server of the user's own that has baton's name. */
  onConflict: 'keep' | 'refuse' | 'replace';
  created: Created;
  /** A dry run starts no process and writes nothing. */
  dryRun: boolean;
}

/** What the provider's own settings hold of baton's. */
export interface Findings {
  /** The argv of each hook, and of the server. */
  commands: string[][];
  /** What an install would put right. */
  gaps: string[];
  /** The user's own settings that keep the hooks from running. */
  obstacles: string[];
}

/** Hooks and the MCP server in the provider's own settings, for agents started without baton. Nothing here writes. */
export interface HookSetup {
  inspect(env: Env): Findings;
  install(request: InstallRequest): Promise<FileEdit[]>;
  uninstall(env: Env, created: Created): FileEdit[];
}
