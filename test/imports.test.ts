import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scripts } from '../package.json';

const ROOT = join(import.meta.dirname, '..');

function checkImports(files: Record<string, string>) {
  const cwd = mkdtempSync(join(tmpdir(), 'baton-imports-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const name of ['biome.json', '.gitignore']) cpSync(join(ROOT, name), join(cwd, name));
  for (const name of ['src', 'components', 'screens', 'store']) mkdirSync(join(cwd, name));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const env = { PATH: [join(ROOT, 'node_modules/.bin'), process.env.PATH].join(delimiter) };
  return spawnSync(scripts['check:imports'], { cwd, env, shell: true, encoding: 'utf8' });
}

const importing = (path: string) => `import { a } from '${path}';\nexport const b = a;\n`;

test('imports that point up the layers pass, and front ends may print', () => {
  const { status, stderr } = checkImports({
    'src/system/a.ts': importing('../domain/a.ts'),
    'src/providers/claude/a.ts': importing('../../system/a.ts'),
    'src/core/tasks/a.ts': importing('../../db/a.ts'),
    'src/cli/a.ts': `${importing('../core/tasks/a.ts')}console.log(b);process.stdout.write(b);`,
    'screens/a.tsx': importing('../store/a.ts'),
    'components/a.tsx': importing('../src/domain/a.ts'),
  });
  expect(status, stderr).toBe(0);
});

test.each([
  ['src/domain/a.ts', '../system/a.ts'],
  ['src/system/a.ts', '../db/a.ts'],
  ['src/db/a.ts', '../git/a.ts'],
  ['src/git/a.ts', '../core/tasks/a.ts'],
  ['src/providers/claude/a.ts', '../../core/a.ts'],
  ['src/core/tasks/a.ts', '../../cli/a.ts'],
  ['src/core/tasks/a.ts', '../../../store/a.ts'],
  ['src/cli/commands/a.ts', '../../db/a.ts'],
  ['src/hooks/a.ts', 'better-sqlite3'],
  ['screens/a.tsx', '../src/git/a.ts'],
  ['store/a.ts', '../src/db/a.ts'],
  ['components/a.tsx', '../src/core/a.ts'],
  ['components/a.tsx', '../store/a.ts'],
])('%s may not import %s', (file, path) => {
  const { status, stderr } = checkImports({ [file]: importing(path) });
  expect(stderr).toContain('noRestrictedImports');
  expect(status).toBe(1);
});

test.each([
  ['console.log(1);', 'noConsole'],
  ["process.stderr.write('a');", 'noJsRestrictedProperties'],
])('core may not run %s', (code, rule) => {
  const { status, stderr } = checkImports({ 'src/core/a.ts': code });
  expect(stderr).toContain(rule);
  expect(status).toBe(1);
});

test('a cycle fails', () => {
  const { status, stderr } = checkImports({
    'src/core/a.ts': "import { b } from './b.ts';\nexport const a = () => b;\n",
    'src/core/b.ts': importing('./a.ts'),
  });
  expect(stderr).toContain('noImportCycles');
  expect(status).toBe(1);
});
