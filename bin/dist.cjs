// Where bundles and their code caches are kept. Each file starts with a line that says what it was made from, and is
// replaced by a rename, so a reader gets a whole file that fits or none.
const fs = require('node:fs');
const { dirname, isAbsolute, join } = require('node:path');

const ROOT = dirname(__dirname);

/** Differs after every install, even of the same version, and after a move, since bundles hold absolute paths. */
function installStamp() {
  return `${encodeURIComponent(ROOT)} ${fs.statSync(join(ROOT, 'package.json')).ctimeMs}`;
}

/** The package's own folder, then one for a user who cannot write there. */
function* folders() {
  yield join(ROOT, 'dist');
  const chosen = process.env.XDG_CACHE_HOME;
  yield join(chosen && isAbsolute(chosen) ? chosen : join(require('node:os').homedir(), '.cache'), 'baton', ROOT);
}

/**
 * @param {string} name
 * @param {string} origin what the file must have been made from
 * @returns {Buffer | undefined}
 */
function readDist(name, origin) {
  const header = `// ${origin}\n`;
  for (const folder of folders()) {
    try {
      const file = fs.readFileSync(join(folder, name));
      if (file.toString('latin1', 0, header.length) === header) return file.subarray(header.length);
    } catch {
      // Missing or unreadable here; the caller makes it again if no folder has it.
    }
  }
  return undefined;
}

/** @returns {string | undefined} */
function writableFolder() {
  for (const folder of folders()) {
    try {
      fs.mkdirSync(folder, { recursive: true });
      fs.accessSync(folder, fs.constants.W_OK);
      return folder;
    } catch {
      // Try the next one.
    }
  }
  return undefined;
}

/**
 * @param {string} path
 * @param {string} origin
 * @param {Uint8Array} content
 */
function writeDist(path, origin, content) {
  // Sandboxes reuse process ids, so one alone would not be unique.
  const draft = `${path}.${process.pid}-${process.hrtime.bigint()}`;
  try {
    fs.writeFileSync(draft, Buffer.concat([Buffer.from(`// ${origin}\n`), content]), { flush: true });
    fs.renameSync(draft, path);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

module.exports = { ROOT, installStamp, readDist, writableFolder, writeDist };
