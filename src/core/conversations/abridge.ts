import type { Skim } from '../../domain/log/events.ts';
import type { LogLine } from '../../domain/log/lines.ts';
import { clip } from '../../domain/text.ts';
import type { Project } from '../project/project.ts';
import { readTranscript, type SessionRef } from './transcript.ts';

const SKIM: Skim = { firstTurns: 20, lastTurns: 300, middleMessages: 0 };
/** In characters. One turn can be as long as a whole log, so a count of turns bounds nothing. */
const START_LENGTH = 60_000;
const END_LENGTH = 300_000;
const LINE_LENGTH = 20_000;
const RUN_LENGTH = 1000;

export interface AbridgedTranscript {
  start: LogLine[];
  end: LogLine[];
  turns: number;
  /** What is missing between the two: whole turns, and whether one is missing in part. */
  skipped: { turns: number; partly: boolean };
}

/** All of a short conversation, and the start and the end of a long one, in bounded memory. */
export async function abridgeTranscript(
  project: Project,
  ref: SessionRef,
  signal?: AbortSignal,
): Promise<AbridgedTranscript> {
  const start: LogLine[] = [];
  const end: { line: LogLine; beginsTurn: boolean }[] = [];
  const length = { start: 0, end: 0 };
  let keptTurns = 0;
  let dropped = false;
  const keep = (whole: LogLine, beginsTurn: boolean): void => {
    signal?.throwIfAborted();
    const line = { ...whole, text: clip(whole.text, whole.role === 'run' ? RUN_LENGTH : LINE_LENGTH) };
    keptTurns += Number(beginsTurn);
    if (end.length === 0 && keptTurns <= SKIM.firstTurns && length.start < START_LENGTH) {
      start.push(line);
      length.start += line.text.length;
      return;
    }
    end.push({ line, beginsTurn });
    length.end += line.text.length;
    while (length.end > END_LENGTH) {
      const oldest = end.shift();
      length.end -= oldest?.line.text.length ?? 0;
      keptTurns -= Number(oldest?.beginsTurn);
      dropped = true;
    }
  };
  const turns = await readTranscript(project, ref, keep, SKIM);
  const skipped = { turns: Math.max(0, turns - keptTurns), partly: dropped };
  return { start, end: end.map(({ line }) => line), turns, skipped };
}
