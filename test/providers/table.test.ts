import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PROVIDERS } from '../../src/providers/registry.ts';

const DOCS = join(import.meta.dirname, '../../docs');
const TABLE = /(?<=<!-- Generated .*-->\n)[\s\S]*(?=<!-- End of the generated table)/;
const COLUMNS = {
  brief: 'Brief',
  mcp: 'MCP',
  hooks: 'Hooks',
  resume: 'Resume',
  log: 'Log',
  limits: 'Limits',
  meter: 'Meter',
};

const row = (cells: string[]) => `| ${cells.join(' | ')} |\n`;

test("the docs' table of providers is up to date", async () => {
  const heads = ['Provider', 'Name', 'Tested on', ...Object.values(COLUMNS)];
  const rows = PROVIDERS.map(({ name, label, testedVersion, capabilities }) => [
    `[${label}](providers/${name}.md)`,
    `\`${name}\``,
    testedVersion ?? 'Untested on the real CLI',
    ...Object.keys(COLUMNS).map((key) => capabilities[key] ?? 'No'),
  ]);
  const table = `\n${[heads, heads.map(() => '---'), ...rows].map(row).join('')}\n`;
  const page = join(DOCS, 'providers.md');
  expect(readFileSync(page, 'utf8')).toMatch(TABLE);
  await expect(readFileSync(page, 'utf8').replace(TABLE, () => table)).toMatchFileSnapshot(page);
});

test.each(PROVIDERS)('$name has a page', ({ name }) => {
  expect(existsSync(join(DOCS, 'providers', `${name}.md`))).toBe(true);
});
