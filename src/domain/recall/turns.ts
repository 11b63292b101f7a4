import type { EventOf, LogEvent } from '../log/events.ts';

/** One conversation's events, masked. */
export interface Transcript {
  provider: string;
  label: string;
  nativeId: string;
  branch: string | null;
  events: LogEvent[];
}

/** A message from the user and all that followed it. */
export interface Turn {
  /** From 1, across all of the task's conversations. */
  number: number;
  transcript: Transcript;
  at: string;
  /** Null where baton, not the user, set the agent to work. */
  request: string | null;
  /** The user broke in on the agent to say this. */
  interjected: boolean;
  events: LogEvent[];
}

/** Fixed and short, since anyone on the machine can read a program's arguments. */
export const SWITCH_PROMPT =
  "Carry on with the task in the baton brief. If you see no brief, call baton's get_handoff_context tool first.";

/** For an agent that does not have baton's MCP tools. */
export const SHELL_SWITCH_PROMPT =
  'Carry on with the task in the baton brief. If you see no brief, run `baton handoff preview` first.';

const PASTED_BRIEF =
  /^# baton brief for task \d+:[\s\S]*?(?:conversations get deleted, the journal stays\.|$(?![\s\S]))/m;

/** What is left of a message without baton's own words, which must not come back as the user's. */
export function usersOwnWords(text: string): string {
  return text.replace(SWITCH_PROMPT, '').replace(SHELL_SWITCH_PROMPT, '').replace(PASTED_BRIEF, '').trim();
}

function splitTurns(transcript: Transcript): Turn[] {
  const turns: Turn[] = [];
  let at = '';
  for (const event of transcript.events) {
    // A clock that steps back must not reorder a conversation.
    if (event.at && event.at > at) at = event.at;
    const current = turns.at(-1);
    if (event.type === 'user') {
      const interjected = event.midTurn || (current?.events.some(({ type }) => type === 'interrupt') ?? false);
      turns.push({ number: 0, transcript, at, request: usersOwnWords(event.text) || null, interjected, events: [] });
    } else if (current) current.events.push(event);
    else turns.push({ number: 0, transcript, at, request: null, interjected: false, events: [event] });
  }
  return turns;
}

/** All turns in the order they happened. A conversation that was resumed is interleaved with the others. */
export function mergeTurns(transcripts: readonly Transcript[]): Turn[] {
  const turns = transcripts.flatMap(splitTurns).sort((a, b) => Number(a.at > b.at) - Number(a.at < b.at));
  for (const [index, turn] of turns.entries()) turn.number = index + 1;
  return turns;
}

export function eventsOf<Type extends LogEvent['type']>(turn: Turn, type: Type): EventOf<Type>[] {
  return turn.events.filter((event): event is EventOf<Type> => event.type === type);
}
