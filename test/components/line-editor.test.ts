import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { lineText } from '../../components/line.ts';
import { edit, editorLine, editorOf, insert } from '../../components/line-editor.ts';

test.each([
  ['a👩‍👩‍👧|', 'backspace', 'a|'],
  ['cafe\u0301|', 'left', 'caf|e\u0301'],
  ['|🇯🇵日本', 'delete', '|日本'],
  ['日|本', 'right', '日本|'],
  ['日|本', '語', '日語|本'],
  ['one tw|o', 'home', '|one two'],
  ['one tw|o', 'ctrl+e', 'one two|'],
  ['one tw|o', 'ctrl+u', '|o'],
  ['on|e two', 'ctrl+k', 'on|'],
  ['see src/a.ts  |', 'ctrl+w', 'see |'],
  ['see src/größe|', 'alt+backspace', 'see src/|'],
  ['one, two| three', 'alt+b', 'one, |two three'],
  ['one|, two three', 'ctrl+right', 'one, two| three'],
  ['one| two three', 'alt+d', 'one| three'],
  ['|', 'backspace', '|'],
])('%s, then %s, gives %s', (start, key, end) => {
  const [before = '', after = ''] = start.split('|');
  const edited = edit({ before, after }, key);
  expect(`${edited?.before}|${edited?.after}`).toBe(end);
});

test('pasted line breaks are kept, and shown on one row', () => {
  const editor = insert(editorOf(), 'one\rtwo\r\nthree');
  expect(editor.before).toBe('one\ntwo\nthree');
  expect(lineText(editorLine(editor, 40))).toBe('one↵two↵three ');
});

test('a long text scrolls so that the caret stays in view', () => {
  const text = lineText(editorLine(editorOf(`${'長い'.repeat(50_000)}end`), 20));
  expect(text).toMatch(/^….*end $/);
  expect(stringWidth(text)).toBeLessThanOrEqual(20);
});
