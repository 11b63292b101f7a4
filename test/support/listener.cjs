// Plays any provider that has no stand-in: it notes what a launch offers it, by each route that baton has.
const { execFileSync } = require('node:child_process');
const { readdirSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { isatty } = require('node:tty');

const [name, baton, ...args] = process.argv.slice(2);
const { HOME, BATON_PROJECT } = process.env;

function listen() {
  const launches = join(BATON_PROJECT, '.git/baton/launches');
  const dir = join(launches, readdirSync(launches)[0]);
  const briefFile = join(dir, 'brief.md');
  const paths = readdirSync(dir).map((file) => join(dir, file));
  const files = paths.filter((path) => path !== briefFile).map((path) => readFileSync(path, 'utf8'));
  const parts = new Set([args, files].join().match(new RegExp(`(?<=hook ${name} )\\d+`, 'g')));
  const input = JSON.stringify({ hook_event_name: 'SessionStart', session_id: 'listener', source: 'startup' });
  return {
    args,
    plan: files,
    pointer: args.join().includes(briefFile) ? readFileSync(briefFile, 'utf8') : '',
    hook: [...parts].map((part) => String(execFileSync(process.execPath, [baton, 'hook', name, part], { input }))),
  };
}

// Without a terminal it is only being asked about itself.
if (isatty(0)) writeFileSync(join(HOME, 'heard.json'), JSON.stringify(listen()));
