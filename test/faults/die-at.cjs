// A preload for the real command. It counts every call that can change something outside the process, and dies by
// SIGKILL just before number FAULT_STEP. If it lives to the end, it writes the count to FAULT_COUNT_FILE.
const childProcess = require('node:child_process');
const fs = require('node:fs');

const { FAULT_STEP, FAULT_COUNT_FILE, FAULT_WHOLE_GROUP, FAULT_SABOTAGE } = process.env;
const { writeFileSync } = fs;
const FS_CALLS =
  'appendFile chmod copyFile cp fchmod fsync link mkdir mkdtemp rename rm rmdir symlink truncate unlink utimes write writeFile';
let steps = 0;

function step() {
  if (++steps === Number(FAULT_STEP)) process.kill(FAULT_WHOLE_GROUP ? 0 : process.pid, 'SIGKILL');
}

function count(owner, name, matters = () => true) {
  const original = owner[name];
  if (!original) return;
  owner[name] = function (...args) {
    if (matters.apply(this, args)) step();
    return original.apply(this, args);
  };
}

for (const name of FS_CALLS.split(' ')) {
  for (const [owner, key] of [
    [fs, name],
    [fs, `${name}Sync`],
    [fs.promises, name],
  ])
    count(owner, key);
}
count(fs, 'openSync', (_path, flags = 'r') => flags !== 'r');
count(childProcess, 'spawn');
count(childProcess, 'spawnSync');

/** Breaks the product from outside, to show that the run notices. */
function sabotage(Statement) {
  const { run } = Statement.prototype;
  Statement.prototype.run = function (...args) {
    if (FAULT_SABOTAGE === 'transactions' && /^(BEGIN|COMMIT)/.test(this.source)) return undefined;
    if (FAULT_SABOTAGE === 'commits' && this.source === 'COMMIT') return this.database.exec('ROLLBACK');
    return run.apply(this, args);
  };
}

// SQLite's JavaScript is bundled, so its native addon is the place to watch.
const { dlopen } = process;
process.dlopen = (module, ...rest) => {
  dlopen(module, ...rest);
  const { Database, Statement } = module.exports;
  if (!Statement) return;
  if (FAULT_SABOTAGE) sabotage(Statement);
  for (const name of ['exec', 'close', 'serialize']) count(Database.prototype, name);
  count(Statement.prototype, 'run');
  for (const name of ['get', 'all']) {
    count(Statement.prototype, name, function () {
      return !this.readonly;
    });
  }
};

process.on('exit', () => {
  step();
  if (FAULT_COUNT_FILE) writeFileSync(FAULT_COUNT_FILE, String(steps));
});
