import type { Limit, Meter } from '../domain/limit.ts';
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
  /** Where the whole brief will be, inside `launchDir`, for a provider that takes it as a file. */
  briefFile: string;
  /** What that file will hold. */
  brief: string;
  /** False when the agent will have neither baton's MCP server nor its hooks. */
  connected: boolean;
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
  /** Where the provider must start, if not in the request's `root`. */
  cwd?: string;
}

export interface Capabilities {
  /** The most UTF-16 units that one hook can pass on whole; null for no limit. */
  hookLimit: number | null;
  /** Whether the first request can leave before MCP is connected, unless a hook holds it back. */
  racesMcp: boolean;
  /** It takes hooks and MCP servers from its own settings only. What `mcp setup` puts there then serves launches too. */
  needsSetup?: boolean;
  /** For one that logs every refused request: the longest that it pauses before it tries again. */
  longestRetryMs?: number;
  /** It can go on with a conversation under a new id. */
  forks?: boolean;
  /** A prompt can leave before a resumed conversation has loaded, unless a hook holds it back. */
  racesResume?: boolean;
  /** The plan's own files hold the brief, so no hook serves it. */
  briefInPlan?: boolean;
  /** The rest is for the table in the docs, in a few words each. How the brief gets in. */
  brief: string;
  /** How the MCP server and the hooks get in; null where they cannot. */
  mcp: string | null;
  hooks: string | null;
  /** The arguments that continue a conversation; null where none can be. */
  resume: string | null;
  /** What is read as its log; null where nothing is. */
  log: string | null;
  /** What shows a limit, and how much of a quota is used; null where nothing does. */
  limits: string | null;
  meter: string | null;
}

export interface Login {
  state: 'yes' | 'no' | 'unknown';
  /** A few words: the method, or why it is unknown. Never an account name or a key. */
  detail: string | null;
}

export interface HookEvent {
  /**
   * `start`: a conversation began, or went on with its context emptied. `compaction`: it is about to be emptied.
   * `prompt`: a turn's first request is about to leave, for a provider that reports no start when it resumes.
   * `turn`: the agent has finished one.
   */
  kind: 'start' | 'prompt' | 'turn' | 'compaction' | 'limit';
  conversation: Conversation;
  /** The folder that the agent is in. */
  cwd: string | null;
  /** With the kind `limit`: for a provider whose log does not show that it is stuck on one. */
  limit?: Pick<Limit, 'kind' | 'resetsAt'>;
  /** What led to a start. */
  source: 'startup' | 'resume' | 'fork' | 'clear' | 'compact';
}

export interface HookFormat {
  /** Keeps the provider waiting, where it would otherwise go on too early. */
  hold?(input: string): Promise<void>;
  /** Reads a hook's standard input; undefined for an event that baton does not hook. */
  parse(input: string): HookEvent | undefined;
  /** The standard output that puts `context` before the model. Only a start or a turn takes any. */
  reply(context: string, kind?: HookEvent['kind']): string;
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

export interface TraceQuery extends Pick<LaunchRequest, 'root' | 'env' | 'briefFile'> {
  startedAt: string;
}

/** What a provider's logs show of one launch. */
export interface Trace {
  /** Those that bear the launch's mark and had a turn in it, the last active last. */
  conversations: Conversation[];
  /** The id of the one that it opened in, where the logs tell. */
  opened?: string;
  /** Whether the model was given the whole brief from a file. */
  briefed: boolean;
}

export interface Provider {
  name: string;
  label: string;
  /** The program's name on PATH. */
  command: string;
  /** Defined in the user's settings. Its program is run only to launch it, since any other call might start it too. */
  custom?: true;
  /** Null when baton has never been run against the real program. */
  testedVersion: string | null;
  installCommand: string;
  loginCommand: string;
  /** It has models that need no login, so a launch has no reason to ask about one. */
  worksLoggedOut?: boolean;
  capabilities: Capabilities;
  /** The folder that holds its login in this environment. Limits are kept by it, since they belong to one account. */
  account(env: Env): string;
  hook: HookFormat;
  /** Absent where baton cannot serve an agent that it did not start. */
  loadHookSetup?(): Promise<HookSetup>;
  plan(request: LaunchRequest): Promise<LaunchPlan>;
  /** The path of the conversation's log, if it exists now, so that the conversation can be resumed. */
  findLog(conversation: Conversation, env: Env): string | undefined;
  /** Visits the events of the log's live branch in order, in bounded memory and without holding the event loop. */
  readLog(logPath: string, visit: (event: LogEvent) => void, skim?: Skim): Promise<LogSummary>;
  /** How much of each quota was used when the log last said, for a provider that logs that. */
  readMeters?(logPath: string): Promise<Meter[]>;
  /** The conversation's whole cost in US dollars, for a provider that logs only a total. */
  readCost?(logPath: string): Promise<number | undefined>;
  /** The conversations that were started in `root` or below it, the last active first. */
  listConversations(root: string, env: Env, query: ConversationQuery): Promise<NativeConversation[]>;
  /** For a provider whose launch may have no hook to report it. */
  traceLaunch?(query: TraceQuery): Promise<Trace>;
  /** The conversation's agent, if it is alive now. The usual answer, that it is not, starts no program. */
  findAgent(conversation: Conversation, env: Env): Promise<LiveAgent | undefined>;
  /** Asks the program itself, with no model call, and gives up after a few seconds. */
  readLogin(installation: Installation): Promise<Login>;
}
