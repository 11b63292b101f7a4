import { printable } from '../src/domain/text.ts';
import { cells, graphemes, leading, trailing } from './cells.ts';
import { type Line, span } from './line.ts';

/** A field's text, split at the caret. */
export interface Editor {
  before: string;
  after: string;
}

/** No grapheme that anyone types is longer, and the text can be very long. */
const NEARBY = 64;

export function editorOf(text = ''): Editor {
  return { before: text, after: '' };
}

export function textOf({ before, after }: Editor): string {
  return before + after;
}

/** Terminals send a pasted line break as a carriage return. */
export function insert({ before, after }: Editor, text: string): Editor {
  return { before: before + text.replace(/\r\n?/g, '\n'), after };
}

const characterBefore = ({ before }: Editor): string => graphemes(before.slice(-NEARBY)).at(-1) ?? '';
const characterAfter = ({ after }: Editor): string => graphemes(after.slice(0, NEARBY))[0] ?? '';
const wordAfter = ({ after }: Editor): string => /^[^\p{L}\p{N}]*[\p{L}\p{N}\p{M}]*/u.exec(after)?.[0] ?? '';

function endOf(text: string, reversedPattern: RegExp): string {
  const length = reversedPattern.exec([...text].reverse().join(''))?.[0].length ?? 0;
  return text.slice(text.length - length);
}

const wordBefore = ({ before }: Editor): string => endOf(before, /^[^\p{L}\p{N}]*[\p{L}\p{N}\p{M}]*/u);
const chunkBefore = ({ before }: Editor): string => endOf(before, /^\s*\S*/);

type Edit = (editor: Editor) => Editor;
type Reach = (editor: Editor) => string;

const eraseBack =
  (reach: Reach): Edit =>
  (editor) => ({ ...editor, before: editor.before.slice(0, editor.before.length - reach(editor).length) });
const eraseForward =
  (reach: Reach): Edit =>
  (editor) => ({ ...editor, after: editor.after.slice(reach(editor).length) });
const moveBack =
  (reach: Reach): Edit =>
  (editor) => ({ before: eraseBack(reach)(editor).before, after: reach(editor) + editor.after });
const moveForward =
  (reach: Reach): Edit =>
  (editor) => ({ before: editor.before + reach(editor), after: eraseForward(reach)(editor).after });

/** The editing keys, as a shell has them. */
export const EDITS: readonly { keys: string[]; description: string; apply: Edit }[] = [
  { keys: ['left', 'ctrl+b'], description: 'Back a character', apply: moveBack(characterBefore) },
  { keys: ['right', 'ctrl+f'], description: 'Forward a character', apply: moveForward(characterAfter) },
  { keys: ['ctrl+left', 'alt+left', 'alt+b'], description: 'Back a word', apply: moveBack(wordBefore) },
  { keys: ['ctrl+right', 'alt+right', 'alt+f'], description: 'Forward a word', apply: moveForward(wordAfter) },
  { keys: ['home', 'ctrl+a'], description: 'To the start', apply: moveBack(({ before }) => before) },
  { keys: ['end', 'ctrl+e'], description: 'To the end', apply: moveForward(({ after }) => after) },
  { keys: ['backspace'], description: 'Erase the character before', apply: eraseBack(characterBefore) },
  { keys: ['delete', 'ctrl+d'], description: 'Erase the character after', apply: eraseForward(characterAfter) },
  { keys: ['ctrl+w'], description: 'Erase back to a space', apply: eraseBack(chunkBefore) },
  { keys: ['alt+backspace'], description: 'Erase the word before', apply: eraseBack(wordBefore) },
  { keys: ['alt+d'], description: 'Erase the word after', apply: eraseForward(wordAfter) },
  { keys: ['ctrl+u'], description: 'Erase to the start', apply: eraseBack(({ before }) => before) },
  { keys: ['ctrl+k'], description: 'Erase to the end', apply: eraseForward(({ after }) => after) },
];

/** What a key does to a field; undefined for a key that is not for editing. */
export function edit(editor: Editor, key: string): Editor | undefined {
  if ([...key].length === 1) return insert(editor, key);
  return EDITS.find(({ keys }) => keys.includes(key))?.apply(editor);
}

export function shown(text: string): string {
  return printable(text).replaceAll('\n', '↵').replaceAll('\t', '→');
}

/** The field on one row, scrolled so that the caret is in view. */
export function editorLine(editor: Editor, width: number): Line {
  const under = characterAfter(editor);
  const caret = shown(under) || ' ';
  const rest = shown(editor.after.slice(under.length, width * 8));
  const ahead = cells(leading(rest, Math.floor(width / 4)));
  const room = width - cells(caret) - ahead;
  const before = shown(editor.before.slice(-width * 8));
  const start = cells(before) > room ? [span('…', 'muted'), span(trailing(before, room - 1))] : [span(before)];
  return [...start, span(caret, 'caret'), span(rest)];
}
