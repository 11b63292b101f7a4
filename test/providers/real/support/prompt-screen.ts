import type { Screen } from './cli.ts';

const PROMPT_MARK = /^[❯›]/m;
/** Codex shows the answer a moment before it accepts commands again, so only this line tells that a turn is over. */
const TURN_OVER = /Worked for | · done /;

/** Claude Code and Codex look alike. */
export const promptScreen: Screen = {
  idle: '? for shortcuts',
  holds: (screen, line) => screen.split(PROMPT_MARK).at(-1).includes(line),
  isTurnOver: (screen, lastWords) =>
    screen.split(PROMPT_MARK).some((turn) => turn.includes(lastWords) && TURN_OVER.test(turn)),
  clear: '/clear',
  quit: '/exit',
};
