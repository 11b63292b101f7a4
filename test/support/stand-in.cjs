// Plays a provider as far as baton can tell: it runs the launch's hooks, keeps a log, and follows a short script.
// STAND_IN_STEPS is a JSON list of steps; STAND_IN_RECORD is a file that gets one JSON line for each launch.
const { execFileSync, execSync } = require('node:child_process');
const { randomUUID } = require('node:crypto');
const { appendFileSync, mkdirSync, readFileSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');

const [name, ...args] = process.argv.slice(2);
const { HOME, STAND_IN_RECORD, STAND_IN_STEPS = '[]' } = process.env;
const after = (flag) => (args.includes(flag) ? args[args.indexOf(flag) + 1] : undefined);

function hookCommands(event) {
  if (name === 'codex') {
    const definition = args.find((arg) => arg.startsWith(`hooks.${event}=`)) ?? '';
    return [...definition.matchAll(/command=("(?:[^"\\]|\\.)*")/g)].map(([, command]) => JSON.parse(command));
  }
  const settings = JSON.parse(readFileSync(after('--settings'), 'utf8'));
  return settings.hooks[event].flatMap(({ hooks }) => hooks.map(({ command }) => command));
}

function logPath(id) {
  return name === 'codex'
    ? join(HOME, '.codex/sessions/2027/01/02', `rollout-2027-01-02T12-00-00-${id}.jsonl`)
    : join(HOME, '.claude/projects', process.cwd().replace(/[^a-zA-Z0-9]/g, '-'), `${id}.jsonl`);
}

function runHooks(event, id, fields) {
  const payload = {
    hook_event_name: event,
    session_id: id,
    transcript_path: logPath(id),
    cwd: process.cwd(),
    ...fields,
  };
  return hookCommands(event)
    .map((command) => execSync(command, { input: JSON.stringify(payload), encoding: 'utf8' }))
    .filter(Boolean)
    .map((output) => JSON.parse(output).hookSpecificOutput.additionalContext);
}

/** Claude's hook waits until the MCP server has listed its tools. */
function listTools() {
  const server = JSON.parse(readFileSync(after('--mcp-config'), 'utf8')).mcpServers.baton;
  const clientInfo = { name: 'stand-in', version: '1' };
  const messages = [
    { id: 1, method: 'initialize', params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo } },
    { method: 'notifications/initialized' },
    { id: 2, method: 'tools/list' },
  ];
  const child = require('node:child_process').spawn(server.command, server.args);
  child.stdin.write(messages.map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`).join(''));
  return new Promise((resolve) => {
    child.stdout.on('data', (chunk) => String(chunk).includes('inputSchema') && child.stdin.end());
    child.on('exit', resolve);
  });
}

function answerAsAppServer() {
  require('node:readline')
    .createInterface({ input: process.stdin })
    .on('line', (line) => {
      const { id, method } = JSON.parse(line);
      const hooks = Object.entries({ SessionStart: 'session_start', PreCompact: 'pre_compact', Stop: 'stop' }).flatMap(
        ([event, key]) =>
          hookCommands(event).map((_, index) => ({
            source: 'sessionFlags',
            key: `flags:${key}:0:${index}`,
            currentHash: `hash-${key}`,
          })),
      );
      const results = { 'hooks/list': { data: [{ hooks }] }, 'account/read': { account: { type: 'apiKey' } } };
      if (id) console.log(JSON.stringify({ id, result: results[method] ?? {} }));
    });
}

async function converse() {
  const resumed = after(name === 'codex' ? 'resume' : '--resume');
  const steps = JSON.parse(STAND_IN_STEPS).filter(({ only = name }) => only === name);
  const skips = (what) => steps.some((step) => step.skip === what);
  const launch = { name, args, pid: process.pid, env: process.env, resumed: Boolean(resumed), contexts: [] };
  const begin = (id, source, cwd = process.cwd()) => {
    launch.id = id;
    launch.log = logPath(id);
    if (source === 'compact') launch.contexts.push(...runHooks('PreCompact', id, { cwd }));
    if (!skips('hooks')) launch.contexts.push(...runHooks('SessionStart', id, { source, cwd }));
    if (skips('log')) return;
    mkdirSync(dirname(launch.log), { recursive: true });
    appendFileSync(launch.log, '');
  };
  if (name === 'claude' && !skips('hooks')) await listTools();
  begin(resumed ?? after('--session-id') ?? randomUUID(), resumed ? 'resume' : 'startup');
  for (const step of steps) {
    if (step.write) writeFileSync(step.write, step.text ?? 'edited\n');
    if (step.run) execFileSync(step.run[0], step.run.slice(1));
    if (step.log) appendFileSync(launch.log, step.log);
    if (step.start) begin(step.start === 'compact' ? launch.id : randomUUID(), step.start, step.cwd);
    if (step.endTurn) runHooks('Stop', launch.id, {});
    if (step.exit) process.exitCode = step.exit;
  }
  appendFileSync(STAND_IN_RECORD, `${JSON.stringify(launch)}\n`);
  if (!steps.some((step) => step.wait)) return;
  // It outlives baton and the terminal, as a real provider can.
  if (steps.some((step) => step.wait === 'forever')) {
    process.on('SIGHUP', () => {});
    setInterval(() => {}, 1000);
  } else process.stdin.once('data', () => process.exit());
  console.log(`${name} is waiting`);
}

if (args[0] === '--version') console.log('0.0.1');
else if (args[0] === 'auth') console.log(JSON.stringify({ loggedIn: true, authMethod: 'api_key' }));
else if (args[0] === 'app-server') answerAsAppServer();
else converse();
