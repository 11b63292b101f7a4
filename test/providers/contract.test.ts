import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { shellLine } from '../../src/domain/text.ts';
import { hookFormat, hookWords } from '../../src/providers/hook-format.ts';
import { findProvider, PROVIDERS } from '../../src/providers/registry.ts';
import { installScript, launchRequest } from './request.ts';

const conversation = { nativeId: '0b6f3c1e-52a7-4c55-9d0e-7a41c2f8e903', logPath: null };

test('an unknown provider is refused with the known names, and cannot drive the terminal', () => {
  expect(() => findProvider('\x1b[2Jcursor')).toThrow(
    expect.objectContaining({
      code: 'unknown_provider',
      message: expect.not.stringContaining('\x1b'),
      hint: expect.stringContaining('claude, codex'),
    }),
  );
});

test('a shell splits a hook line back into its words', () => {
  const word = fc.string({ unit: fc.constantFrom(...' \'"\\$`*;&~=#!\n-a漢') });
  fc.assert(
    fc.property(fc.array(word, { minLength: 1 }), (words) => {
      const printed = execFileSync('sh', ['-c', shellLine(['printf', '%s\\0', ...words])], { encoding: 'utf8' });
      expect(printed.split('\0').slice(0, -1)).toEqual(words);
      expect(hookWords(shellLine(words))).toEqual(words);
    }),
    { numRuns: 40 },
  );
});

describe.each(PROVIDERS)('$name', (provider) => {
  test('is found in any letter case', () => {
    expect(findProvider(provider.name.toUpperCase())).toBe(provider);
  });

  test('a dry run starts nothing and writes nothing', async () => {
    const request = launchRequest();
    installScript(request, `require('fs').writeFileSync(${JSON.stringify(join(request.root, 'started'))}, '')`);
    await provider.plan(request);
    expect(readdirSync(request.root)).toEqual(['agent']);
  });

  test.skipIf(provider.capabilities.needsSetup)(
    'the plan holds the MCP server and every hook, and no value from the environment',
    async () => {
      const hookCommands = [1, 2, 3].map((part) => ['/opt/baton', 'hook', provider.name, `${part}`]);
      const plan = JSON.stringify(await provider.plan(launchRequest({ hookCommands })));
      for (const argv of hookCommands) expect(plan).toContain(argv.join(' '));
      expect(plan).toContain('/opt/baton.cjs');
      expect(plan).not.toContain('the-binding');
    },
  );

  test('resumes by id', async () => {
    const plan = await provider.plan(launchRequest({ resume: conversation }));
    expect(plan.nativeId).toBe(conversation.nativeId);
    expect(plan.args).toContain(conversation.nativeId);
  });

  test('a prompt that looks like an option cannot be read as one, and follows the native arguments', async () => {
    const { args } = await provider.plan(launchRequest({ prompt: '--help me', nativeArgs: ['--add-dir', 'a', 'b'] }));
    expect(args.slice(args.indexOf('--add-dir')).join('\0')).toMatch(/^--add-dir\0a\0b\0(--\0|--[\w-]+=)--help me$/);
  });

  test("words after the user's own `--` join the prompt", async () => {
    const { args } = await provider.plan(launchRequest({ prompt: 'Go on.', nativeArgs: ['--', '--resume', 'it'] }));
    expect(args.at(-1)).toMatch(/(^|=)Go on\.\n\n--resume it$/);
    expect(args).not.toContain('--resume');
  });

  test('a native prompt passes when it is the only one, and is refused beside another', async () => {
    const request = launchRequest({ nativeArgs: ['fix the test'] });
    expect((await provider.plan(request)).args.at(-1)).toBe('fix the test');
    await expect(provider.plan({ ...request, prompt: 'Go on.' })).rejects.toMatchObject({ code: 'bad_input' });
  });

  test('finds no log where the provider has never run', () => {
    expect(provider.findLog(conversation, launchRequest().env)).toBeUndefined();
  });

  // Gemini has no command that tells, so its settings answer.
  test.skipIf(provider.name === 'gemini').each([
    ['is missing', undefined],
    ['fails', 'process.exit(2)'],
    ['talks nonsense', 'console.log("{ what")'],
  ])('the login is unknown when the program %s', async (_, script) => {
    const request = launchRequest();
    if (script) installScript(request, script);
    expect((await provider.readLogin(request)).state).toBe('unknown');
  });

  test.runIf(provider.hook.parse === hookFormat.parse)('the hook reads a session start', () => {
    const input = { hook_event_name: 'SessionStart', session_id: 'a-1', transcript_path: '/log', source: 'clear' };
    expect(provider.hook.parse(JSON.stringify(input))).toEqual({
      kind: 'start',
      conversation: { nativeId: 'a-1', logPath: '/log' },
      cwd: null,
      source: 'clear',
    });
  });

  test.each([
    '',
    'null',
    '[]',
    '{"hook_event_name":"PostToolUse","session_id":"a-1"}',
    '{"hook_event_name":"SessionStart"}',
    '{"hook_event_name":"SessionStart","session_id":"--help"}',
    '{"hook_event_name":"SessionStart","session_id":"../other"}',
  ])('the hook ignores %j', (input) => {
    expect(provider.hook.parse(input)).toBeUndefined();
  });
});
