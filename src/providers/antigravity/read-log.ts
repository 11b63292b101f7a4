import type { LogSummary, Skim } from '../../domain/log/events.ts';
import { type LogFile, openLog, readRecord, withLog } from '../log/file.ts';
import { limitOfError } from '../log/google-error.ts';
import { capture, fits, type Line } from '../log/lines.ts';
import type { Kind, Outline } from '../log/outline.ts';
import { type LogFormat, readEvents, type Visit } from '../log/read.ts';
import { asText, type LogRecord } from '../log/record.ts';
import { AntigravityInterpreter } from './interpreter.ts';
import { isResult, wordsOf } from './steps.ts';

/** These fit the commonest steps as Antigravity spells them. Any other line is parsed. */
const MODEL_STEP = /\{"step_index":\d+,"source":"MODEL","type":"(PLANNER_RESPONSE|GENERIC)"/y;
const PROMPT =
  /\{"step_index":\d+,"source":"USER_EXPLICIT","type":"USER_INPUT",(?:"\w+":"[^"\\\n]*",)*"content":"<USER_REQUEST>\\n(?![/ \\]|The baton)/y;

const FORMAT: LogFormat = {
  outliner: (file, outline) => ({ add: (line) => addStep(file, outline, line), finish: () => null }),
  interpreter: (file, visit) => new AntigravityInterpreter(file, visit),
};

export function readLog(logPath: string, visit: Visit, skim?: Skim): Promise<LogSummary> {
  return withLog(openLog(logPath), (file) => readEvents(file, FORMAT, visit, skim));
}

function addStep(file: LogFile, outline: Outline, line: Line): void {
  const type = capture(MODEL_STEP, line)?.[1];
  if (type) return void outline.add(line, type === 'GENERIC' ? 'result' : 'detail');
  if (fits(PROMPT, line)) return void outline.add(line, 'user');
  const step = readRecord(file, line);
  const kind = step && kindOf(step);
  if (kind) outline.add(line, kind);
  else if (step?.step_index === undefined) outline.sawUnknown ||= !line.open;
}

function kindOf(step: LogRecord): Kind | undefined {
  if (wordsOf(step)) return 'user';
  if (step.type === 'CHECKPOINT') return 'compaction';
  if (step.type === 'ERROR_MESSAGE') return limitOfError(asText(step.error), null) && 'limit';
  if (step.type === 'PLANNER_RESPONSE') return 'detail';
  return isResult(step) ? 'result' : undefined;
}
