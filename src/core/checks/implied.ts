import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

interface Manifest {
  file: string;
  /** What the file must hold for the command to make sense. */
  holds?: RegExp;
  command: string;
  /** Another command, for a project that has this other file too. */
  unless?: Record<string, string>;
}

const PYTHON_RUNNERS = { 'uv.lock': 'uv run pytest', 'poetry.lock': 'poetry run pytest' };

const MANIFESTS: Manifest[] = [
  {
    file: 'package.json',
    // `npm init` writes a test script that only fails.
    holds: /"scripts"\s*:\s*\{[\s\S]*?"test"\s*:\s*"(?!echo \\"Error: no test)/,
    command: 'npm test',
    unless: {
      'pnpm-lock.yaml': 'pnpm test',
      'yarn.lock': 'yarn test',
      'bun.lock': 'bun run test',
      'bun.lockb': 'bun run test',
    },
  },
  { file: 'Cargo.toml', command: 'cargo test' },
  { file: 'go.mod', command: 'go test ./...' },
  { file: 'pyproject.toml', command: 'pytest', unless: PYTHON_RUNNERS },
  { file: 'pytest.ini', command: 'pytest', unless: PYTHON_RUNNERS },
  { file: 'pom.xml', command: 'mvn test', unless: { mvnw: './mvnw test' } },
  { file: 'gradlew', command: './gradlew test' },
  { file: '.rspec', command: 'bundle exec rspec' },
  { file: 'mix.exs', command: 'mix test' },
  { file: 'Package.swift', command: 'swift test' },
  { file: 'Makefile', holds: /^test\s*:/m, command: 'make test' },
];

/** The test command that the project's manifest implies, and that manifest's name. */
export function findImpliedCommand(root: string): { command: string; manifest: string } | undefined {
  const has = (file: string): boolean => existsSync(join(root, file));
  const found = MANIFESTS.find(
    ({ file, holds }) => has(file) && (holds?.test(readFileSync(join(root, file), 'utf8')) ?? true),
  );
  if (!found) return undefined;
  const other = Object.entries(found.unless ?? {}).find(([file]) => has(file));
  return { command: other?.[1] ?? found.command, manifest: found.file };
}
