/**
 * Each tone's SGR codes, with colour and without. Only the terminal's own sixteen colours are used,
 * so that its theme, light or dark, decides how they look.
 */
const TONES = {
  plain: [[], []],
  strong: [[1], [1]],
  muted: [[2], [2]],
  accent: [[36], []],
  title: [[1, 36], [1]],
  good: [[32], []],
  warning: [[33], []],
  bad: [[31], []],
  agent: [[35], []],
  selected: [[44, 97], [7]],
  badge: [
    [1, 44, 97],
    [1, 7],
  ],
  match: [
    [30, 43],
    [1, 4],
  ],
  caret: [[7], [7]],
} as const;

export type Tone = keyof typeof TONES;

export function paint(text: string, tone: Tone): string {
  const codes: readonly number[] = TONES[tone][process.env.NO_COLOR ? 1 : 0];
  return codes.length === 0 || text === '' ? text : `\x1b[${codes.join(';')}m${text}\x1b[0m`;
}
