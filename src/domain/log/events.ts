export interface Todo {
  text: string;
  status: 'pending' | 'in_progress' | 'completed';
}

export type LimitKind = 'quota' | 'rate' | 'credit' | 'login';

export interface Tokens {
  input: number;
  cachedInput: number;
  output: number;
  /** In US dollars, only where the provider reported it. */
  cost?: number;
}

/** What happened in a conversation, whichever provider wrote it down. Its text is not masked yet. */
export type LogEvent = {
  /**
   * Where its record begins in the log, in bytes. With the conversation, this names it, though one record may give
   * several events. A log that inherits its past counts from the start of that, and a compressed one in plain bytes.
   */
  offset: number;
  at: string | null;
} /** What the user typed. Never text that a hook, a skill or the provider put in their place. */ & (
  | { type: 'user'; text: string; midTurn: boolean }
  | { type: 'agent'; text: string }
  /** A change to a file that really happened. */
  | { type: 'edit'; path: string }
  /** `output` is the start and the end of it, cut between lines. `exitCode` is null when the log does not say. */
  | { type: 'run'; command: string; exitCode: number | null; output: string }
  /** A command or an edit that was begun and has no result, or that the user stopped or refused. */
  | { type: 'unfinished'; action: 'run' | 'edit' | 'tool'; subject: string }
  /** The whole todo list, as it stands after this. */
  | { type: 'plan'; todos: Todo[] }
  /** `summary` is without the provider's preamble, and null when it cannot be read. */
  | { type: 'compaction'; summary: string | null }
  | { type: 'interrupt' }
  /** One model request's use. `input` is without `cachedInput`. */
  | ({ type: 'tokens' } & Tokens)
  | { type: 'limit'; kind: LimitKind; resetsAt: string | null }
);

export type EventOf<Type extends LogEvent['type']> = Extract<LogEvent, { type: Type }>;

/** What is known of a log once it has been read to its end. */
export interface LogSummary {
  /** The user's messages on the live branch, those that a skim passed over included. */
  turns: number;
  /** The branch that the log names last, where it names one. */
  branch: string | null;
  /** It holds records, but of no shape that baton knows. */
  unrecognised: boolean;
}

/** Bounds what is read of a very long log, and leaves out token counts. A turn begins with each message from the user. */
export interface Skim {
  /** So many turns at the start and at the end are read whole. */
  firstTurns: number;
  lastTurns: number;
  /** Of the turns between, only the user's messages are read: at most this many, the latest. */
  middleMessages: number;
}

/** A conversation as the provider's own files show it, whether or not baton knows of it. */
export interface NativeConversation {
  provider: string;
  nativeId: string;
  logPath: string;
  /** The folder that it was started in, from its records. */
  cwd: string;
  startedAt: string;
  updatedAt: string;
  firstRequest: string;
}
