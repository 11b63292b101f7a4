// A provider that takes the whole terminal, records every line typed, and tidies up only when it is asked to quit.
// Like Codex it is a launcher over the real program, so killing it leaves an orphan on the terminal.
const { spawn } = require('node:child_process');
const { appendFileSync } = require('node:fs');
const { join } = require('node:path');
const { isatty } = require('node:tty');

// Without a terminal it is only being asked about itself.
if (!isatty(0)) process.exit();

if (process.argv[2] !== 'real') {
  // The real program decides what Ctrl-C means.
  process.on('SIGINT', () => {});
  const real = spawn(process.execPath, [__filename, 'real'], { stdio: 'inherit' });
  for (const signal of ['SIGTERM', 'SIGHUP']) process.on(signal, () => real.kill(signal));
  real.on('exit', (code) => process.exit(code ?? 1));
} else {
  const say = (text) => process.stdout.write(`${text}\r\n`);
  const leave = () => process.stdout.write('\x1b[?1000l\x1b[?1049l');
  const commands = {
    quit() {
      leave();
      process.exit();
    },
    // The terminal itself then turns Ctrl-C and Ctrl-Z into signals for the whole process group.
    cook() {
      process.stdin.setRawMode(false);
      say('cooked');
    },
    // What a full-screen program does on Ctrl-Z, when it does not think of its parent.
    stop() {
      process.stdin.setRawMode(false);
      process.kill(process.ppid, 'SIGSTOP');
      process.kill(process.pid, 'SIGSTOP');
    },
  };
  let line = '';
  process.stdin.setRawMode(true);
  process.stdin.on('data', (chunk) => {
    for (const character of String(chunk)) {
      if (character !== '\r' && character !== '\n') line += character;
      else {
        const typed = line;
        line = '';
        if (commands[typed]) commands[typed]();
        else appendFileSync(join(process.env.HOME, 'typed'), `${typed}\n`);
      }
    }
  });
  process.on('SIGCONT', () => say('continued'));
  process.stdout.on('resize', () => say(`resized to ${process.stdout.columns}`));
  process.stdout.write('\x1b[?1049h\x1b[H\x1b[?1000h\x1b[?1004h\x1b[?1h\x1b=\x1b[?25l');
  say(`provider ${process.ppid} over ${process.pid} is ready`);
}
