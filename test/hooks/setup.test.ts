import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeFile } from '../providers/request.ts';
import { createRepo } from '../support/repo.ts';
import { createSandbox } from '../support/sandbox.ts';

describe.each([
  ['gemini', 'gemini', '.gemini/settings.json', '{\n  // Mine\n  "mcpServers": {"own": {"command": "own"}}\n}\n'],
  ['antigravity', 'agy', '.gemini/config/mcp_config.json', '{\n\t"mcpServers": {"own": {"command": "own"}}\n}'],
])('mcp setup %s', (provider, command, file, content) => {
  function createUser(text: string) {
    const baton = createSandbox(createRepo().root, { providers: [] });
    writeFile(join(baton.bin, command), '#!/bin/sh\n');
    const path = writeFile(join(baton.home, file), text);
    const setup = (...flags: string[]) => baton.run('mcp', 'setup', provider, ...flags);
    return { ...baton, setup, read: () => readFileSync(path, 'utf8') };
  }

  test('shows the edit, needs consent, changes the brief, and is undone byte for byte', () => {
    const { setup, read, json } = createUser(content);
    json('task', 'start', 'Retry uploads');
    const brief = () => json('handoff', 'preview', provider).text;
    expect(setup('--dry-run').stdout).toContain('--installed');
    expect(setup().code).toBe(1);
    expect(read()).toBe(content);
    expect(brief()).toContain('`baton task update`');

    expect(setup('--yes').code).toBe(0);
    expect(json('hooks', 'status', provider)).toMatchObject([{ status: 'installed' }]);
    expect(brief()).toContain("baton's MCP tools");
    expect(setup('--yes').stdout).toContain('Nothing to change.');

    expect(setup('--undo', '--yes').code).toBe(0);
    expect(read()).toBe(content);
    expect(json('hooks', 'status', provider)).toMatchObject([{ status: 'absent' }]);
  });

  test("replaces the user's own server named baton only with --force", () => {
    const taken = content.replace('"own": {', '"baton": {');
    const { setup, read } = createUser(taken);
    expect(setup('--yes')).toMatchObject({ code: 1, stderr: expect.stringContaining('--force') });
    expect(read()).toBe(taken);
    expect(setup('--yes', '--force').code).toBe(0);
    expect(read()).toContain('--installed');
    expect(read()).not.toContain('"own"');
  });
});
