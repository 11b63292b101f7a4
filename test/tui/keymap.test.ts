import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EDITS } from '../../components/line-editor.ts';
import { tasks } from '../../screens/tasks.ts';
import { GLOBAL_KEYS, keyGroups, listKeys, SCREEN_KEYS, SCREENS } from '../../src/tui/keymap.ts';
import { keyLabel } from '../../src/tui/keys.ts';

const PAGE = join(import.meta.dirname, '../../docs/dashboard.md');
const MARKER = '<!-- The rest is written from the key table: npx vitest run test/tui/keymap.test.ts --update -->\n';

function table(title: string, bindings: readonly { keys: string[]; description: string }[]) {
  const rows = bindings.map(
    ({ keys, description }) => `| ${keys.map((key) => `\`${keyLabel(key)}\``).join(' ')} | ${description} |\n`,
  );
  return rows.length > 0 ? `\n### ${title}\n\n| Key | Does |\n|---|---|\n${rows.join('')}` : '';
}

test('the key reference is up to date', async () => {
  const [prose] = readFileSync(PAGE, 'utf8').split(MARKER);
  const tables = [
    table('Everywhere', [...GLOBAL_KEYS, ...SCREEN_KEYS]),
    table('Lists and previews', listKeys(tasks)),
    ...SCREENS.map(({ title, bindings }, index) => table(`${index + 1} ${title}`, bindings)),
    table('In a field', EDITS),
  ];
  await expect(prose + MARKER + tables.join('')).toMatchFileSnapshot(PAGE);
});

test.each(SCREENS)('no key has two meanings on $title', (screen) => {
  const bindings = new Set(keyGroups(screen).flatMap((group) => group.bindings));
  const keys = [...bindings].flatMap((binding) => binding.keys);
  expect(keys).toEqual([...new Set(keys)]);
});
