import { shellLine } from '../domain/text.ts';

/**
 * JavaScript that defines `callHook(payload)`, for a provider that loads a module in place of running hook commands.
 * It resolves to the text for the model, which is empty when there is none or the hook failed.
 */
export function hookCallerSource(hookCommands: readonly string[][]): string {
  return `import { exec } from 'node:child_process';

const HOOKS = ${JSON.stringify(hookCommands.map(shellLine))};

function runHook(line, payload) {
  return new Promise((resolve) => {
    const { stdin } = exec(line, { timeout: 60_000, maxBuffer: 2 ** 28 }, (_error, stdout) => resolve(stdout));
    stdin.on('error', () => {}).end(JSON.stringify(payload));
  })
    .then((reply) => JSON.parse(reply).hookSpecificOutput.additionalContext)
    .catch(() => '');
}

async function callHook(payload) {
  const lines = payload.hook_event_name === 'SessionStart' ? HOOKS : HOOKS.slice(0, 1);
  return (await Promise.all(lines.map((line) => runHook(line, payload)))).join('');
}
`;
}
