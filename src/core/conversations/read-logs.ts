import type { LogFacts } from '../../domain/brief/facts.ts';
import { asBatonError } from '../../domain/errors.ts';
import type { LogEvent, Skim } from '../../domain/log/events.ts';
import { maskEvent } from '../../domain/log/mask.ts';
import { mergeTurns, type Transcript } from '../../domain/recall/turns.ts';
import { count } from '../../domain/text.ts';
import { describeGone, describeUnrecognised, type Source } from './sources.ts';

/** A brief holds a few dozen sentences. Past these bounds, reading more only costs time; search reads everything. */
const SKIM: Skim = { firstTurns: 100, lastTurns: 350, middleMessages: 1000 };
const MAX_LOGS = 30;

async function readSource(source: Source, skim: Skim): Promise<{ transcript?: Transcript; problem?: string }> {
  const { provider, nativeId, logPath } = source;
  if (logPath === undefined) return { problem: describeGone(source) };
  const events: LogEvent[] = [];
  const keep = (event: LogEvent): void => void (event.type === 'tokens' || events.push(maskEvent(event)));
  const { label, name } = provider;
  try {
    const { turns, branch, unrecognised } = await provider.readLog(logPath, keep, skim);
    if (unrecognised) return { problem: describeUnrecognised(source) };
    const unread = turns - skim.firstTurns - skim.lastTurns - skim.middleMessages;
    const problem = `${count(unread, 'turn')} in the middle of ${label}'s conversation went unread; a search covers them.`;
    return {
      transcript: { provider: name, label, nativeId, branch, events },
      problem: unread > 0 ? problem : undefined,
    };
  } catch (error) {
    return { problem: `The log of ${label}'s conversation ${nativeId} cannot be read: ${asBatonError(error).message}` };
  }
}

/** The turns of these conversations, masked, and held only in memory. */
export async function readLogs(sources: Source[], skim: Skim = SKIM): Promise<LogFacts> {
  // The first conversation is where the goal and the rules were laid down.
  const chosen = sources.filter((_, index) => index === 0 || index > sources.length - MAX_LOGS);
  const unread = sources.length - chosen.length;
  const problems = unread > 0 ? [`${count(unread, 'older conversation')} went unread; a search covers them.`] : [];
  const transcripts: Transcript[] = [];
  for (const source of chosen) {
    const { transcript, problem } = await readSource(source, skim);
    if (transcript) transcripts.push(transcript);
    if (problem) problems.push(problem);
  }
  return { turns: mergeTurns(transcripts), problems };
}
