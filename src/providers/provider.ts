import type { LogEvent, LogSummary, NativeConversation, Skim } from '../domain/log/events.ts';
import type { Conversation } from '../domain/session.ts';
import type { HookSetup } from './hook-setup.ts';

/** The name that providers know baton's MCP server by. */
export const MCP_SERVER = 'baton';

/** How long a provider gets to answer a question about itself. */
export const ANSWER_TIMEOUT_MS = 5000;

export type Env = Record<string, string | undefined>;

/** The provider's program and the environment that it runs in, the user's settings included. */
export interface Installation {
  executable: string;
  env: Env;
  /** The user's usual arguments, which may bring a login of their own. */
  nativeArgs?: string[];
}

export interface LaunchRequest extends Installation {
  /** The worktree that the provider runs in. */
  root: string;
  /** An owner-only folder for the plan's files, deleted at exit. It does not exist yet. */
  launchDir: string;
  /** The conversation to continue; absent for a new one. */
  resume?: Conversation;
  /** Continues it under a new id, and leaves the old one as it is. */
  fork?: boolean;
  /** Starts the first turn; absent to open idle. */
  prompt?: string;
  /** The user's own arguments, from the settings and after `--`. */
  nativeArgs: string[];
  /** The argv that starts baton's MCP server. */
  mcpCommand: string[];
  /** Variables in `env` that the MCP server must get. */
  mcpVariables: string[];
  /** One argv per part of the brief, for a start; the first also takes the other events. The same at every launch. */
  hookCommands: string[][];
  /** A dry run starts no process and writes nothing. */
  dryRun: boolean;
}

export interface LaunchPlan {
  args: string[];
  /** Added to the request's environment. */
  env: Record<string, string>;
  /** Contents by file name, to be written into the launch folder. */
  files: Record<string, string>;
  /** The conversation's id, where it is known before the provider starts. */
  nativeId?: string;
}

export interface Capabilities {
  /** The most UTF-16 units that one hook can pass on whole; null for no limit. */
  hookLimit: number | null;
  /** Whether the first request can leave before MCP is connected, unless a hook holds it back. */
  racesMcp: boolean;
}

export interface Login {
  state: 'yes' | 'no' | 'unknown';
  /** A few words: the method, or why it is unknown. Never an account name or a key. */
  detail: string | null;
}

export interface HookEvent {
  /**
   * `start`: a conversation began, or went on with its context emptied. `compaction`: it is about to be emptied.
   * `turn`: the agent has finished one.
   */
  kind: 'start' | 'compaction' | 'turn';
  conversation: Conversation;
  /** The folder that the agent is in. */
  cwd: string | null;
  /** What led to a start. */
  source: 'startup' | 'resume' | 'fork' | 'clear' | 'compact';
}

export interface HookFormat {
  /** Reads a hook's standard input; undefined for an event that baton does not hook. */
  parse(input: string): HookEvent | undefined;
  /** The standard output that puts `context` before the model. Only a start takes any. */
  reply(context: string): string;
}

/** An agent that still has its conversation open, and may go on working. */
export interface LiveAgent {
  /** For showing only: it can be that of a server which holds other conversations too. */
  pid: number;
  /** Asks first, then forces. Resolves once the agent is confirmed gone, and otherwise refuses. */
  end(): Promise<void>;
}

export interface ConversationQuery {
  /** Hears of each log that was passed over because it shows no folder or no request. */
  onUnplaced?: (log: Conversation) => void;
  limit?: number;
  updatedAfter?: string;
  /** A whole id or the start of one. It is looked for in every folder. */
  nativeId?: string;
  accept?: (cwd: string, nativeId: string) => boolean;
}

export interface Provider {
  name: string;
  label: string;
  /** The program's name on PATH. */
  command: string;
  testedVersion: string;
  installCommand: string;
  loginCommand: string;
  capabilities: Capabilities;
  hook: HookFormat;
  loadHookSetup(): Promise<HookSetup>;
  plan(request: LaunchRequest): Promise<LaunchPlan>;
  /** The path of the conversation's log, if it exists now, so that the conversation can be resumed. */
  findLog(conversation: Conversation, env: Env): string | undefined;
  /** Visits the events of the log's live branch in order, in bounded memory and without holding the event loop. */
  readLog(logPath: string, visit: (event: LogEvent) => void, skim?: Skim): Promise<LogSummary>;
  /** The conversations that were started in `root` or below it, the last active first. */
  listConversations(root: string, env: Env, query: ConversationQuery): Promise<NativeConversation[]>;
  /** The conversation's agent, if it is alive now. The usual answer, that it is not, starts no program. */
  findAgent(conversation: Conversation, env: Env): Promise<LiveAgent | undefined>;
  /** Asks the program itself, with no model call, and gives up after a few seconds. */
  readLogin(installation: Installation): Promise<Login>;
}
