const { join } = require('node:path');
const { Script } = require('node:vm');
const { ROOT, installStamp, readDist, writableFolder, writeDist } = require('./dist.cjs');

/** By then start-up has run, and V8 has not yet dropped its bytecode as unused. */
const WARM_MS = 1500;

/** Such as `task list`. Commands run different functions, so each has a cache that holds its own and no others. */
const COMMAND = process.argv.slice(2, 4).filter((word, _, [first]) => /^[a-z]{1,20}$/.test(word) && first !== '-C');

// Reading a log makes hundreds of functions warm, and Node 20 spends more on optimising them than it gains. Later
// versions have a cheaper tier, and not this flag. It is set before any bundle loads, since a cache is tied to the flags.
if (process.version.startsWith('v20.') && ['handoff', 'switch', 'run', 'resume'].includes(COMMAND[0] ?? '')) {
  require('node:v8').setFlagsFromString('--interrupt-budget=1000000');
}

/** @type {Map<string, unknown>} */
const loaded = new Map();

/**
 * Runs one bundle and returns its exports.
 * @param {string} name
 * @returns {unknown}
 */
function loadBundle(name) {
  const source = (readDist(`${name}.cjs`, installStamp()) ?? bundleNow(name)).toString();
  // V8 compares only the source's length, so the cache is tied to the hash on the bundle's first line.
  const hash = source.slice(0, source.indexOf('\n'));
  const cacheName = `${[name, ...COMMAND].join('-')}.${process.version}-${process.arch}.cache`;
  const cachedData = readDist(cacheName, hash);
  const script = new Script(source, { filename: `baton:${name}`, lineOffset: 1, cachedData });
  if (!cachedData || script.cachedDataRejected) cacheWhenWarm(script, cacheName, hash);
  const module = { exports: {} };
  script.runInThisContext()(module, requireFromBundle, module.exports);
  return module.exports;
}

/** @param {string} id */
function requireFromBundle(id) {
  if (!id.startsWith('baton:')) return require(id);
  if (!loaded.has(id)) loaded.set(id, loadBundle(id.slice('baton:'.length)));
  return loaded.get(id);
}

/**
 * No build output is shipped: npm cannot build a package that it installs globally from Git.
 * @param {string} name
 * @returns {Buffer}
 */
function bundleNow(name) {
  const { spawnSync } = require('node:child_process');
  const { stderr } = spawnSync(process.execPath, [join(ROOT, 'scripts/bundle.js')], { encoding: 'utf8' });
  const bundle = readDist(`${name}.cjs`, installStamp());
  if (bundle) return bundle;
  throw new Error(stderr.trim());
}

/**
 * A cache made after a run also holds the functions that V8 compiled on first call.
 * @param {Script} script
 * @param {string} cacheName
 * @param {string} hash
 */
function cacheWhenWarm(script, cacheName, hash) {
  const save = () => {
    process.off('exit', save);
    // A run that failed has not reached the command's code, and may have named no command at all.
    if (process.exitCode) return;
    try {
      const folder = writableFolder();
      if (folder) writeDist(join(folder, cacheName), hash, script.createCachedData());
    } catch {
      // A full disk must not fail a command that has done its work.
    }
  };
  process.on('exit', save);
  setTimeout(save, WARM_MS).unref();
}

module.exports = { loadBundle };
