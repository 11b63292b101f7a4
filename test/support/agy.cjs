// Plays Antigravity by its documented contract. AGY_STEPS is a JSON list of steps; HOME gets `agy.json`, what it was told.
const { execSync } = require('node:child_process');
const { randomUUID } = require('node:crypto');
const { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');

const args = process.argv.slice(2);
const { HOME, AGY_STEPS = '[]' } = process.env;
const steps = JSON.parse(AGY_STEPS);
const after = (flag) => (args.includes(flag) ? args[args.indexOf(flag) + 1] : undefined);
const logOf = (id) => join(HOME, '.gemini/antigravity-cli/brain', id, '.system_generated/logs/transcript_full.jsonl');
const report = { args, requests: [], toSubagents: [] };

function append(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  appendFileSync(path, text);
}

function config(name) {
  const path = join(HOME, '.gemini/config', name);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
}

function log(id, source, type, content) {
  const created_at = `${new Date().toISOString().slice(0, 19)}Z`;
  append(logOf(id), `${JSON.stringify({ step_index: 0, source, type, status: 'DONE', created_at, content })}\n`);
}

function runHooks(event, conversationId, fields) {
  const input = JSON.stringify({ conversationId, workspacePaths: [process.cwd()], ...fields });
  return Object.values(config('hooks.json'))
    .flatMap((bundle) => bundle[event] ?? [])
    .map(({ command }) => execSync(command, { input, cwd: join(HOME, '.gemini/config'), encoding: 'utf8' }))
    .flatMap((output) => (output ? JSON.parse(output).injectSteps : []))
    .map((step) => (event === 'SessionStart' ? step.systemMessage.systemMessage : step.userMessage));
}

function turn(id, prompt) {
  const isNew = !existsSync(logOf(id));
  append(join(HOME, '.gemini/antigravity-cli/presence', `${id}.lock`), '');
  log(id, 'USER_EXPLICIT', 'USER_INPUT', `<USER_REQUEST>\n${prompt}\n</USER_REQUEST>`);
  const injected = [
    ...(isNew ? runHooks('SessionStart', id) : []),
    ...runHooks('PreInvocation', id, { invocationNum: 0 }),
  ];
  report.requests.push({ id, prompt, injected });
  log(id, 'MODEL', 'PLANNER_RESPONSE', 'Done.');
}

async function callTool(name, input) {
  const { Client } = await import('@modelcontextprotocol/client');
  const { StdioClientTransport } = await import('@modelcontextprotocol/client/stdio');
  const client = new Client({ name: 'agy', version: '1' });
  await client.connect(new StdioClientTransport({ ...config('mcp_config.json').mcpServers.baton, env: process.env }));
  await client.callTool({ name, arguments: input }).finally(() => client.close());
}

async function converse() {
  const asked = after('--conversation');
  // An id that it does not know only earns a warning.
  let id = asked && !steps.some((step) => step.forget) ? asked : randomUUID();
  const prompt = args.find((arg) => arg.startsWith('--prompt-interactive='))?.replace(/^[^=]*=/, '');
  if (prompt) turn(id, prompt);
  for (const step of steps) {
    if (step.clear) id = randomUUID();
    if (step.say) turn(id, step.say);
    if (step.view) log(id, 'MODEL', 'GENERIC', readFileSync(JSON.parse(/".*"/.exec(prompt)[0]), 'utf8'));
    if (step.subagent) report.toSubagents.push(...runHooks('SessionStart', randomUUID()));
    if (step.tool) await callTool(step.tool, step.input);
  }
  writeFileSync(join(HOME, 'agy.json'), JSON.stringify(report));
}

if (args[0] === '--version') console.log('1.5.4');
else converse();
