// Bundles each front end on its own, so that one start reads one file and a broken front end spares the others.
import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { installStamp, ROOT, writableFolder, writeDist } from '../bin/dist.cjs';
import { applyPatches } from './patches.js';
import { findSqliteAddon } from './sqlite-addon.js';

const SOURCES = {
  main: './src/main.ts',
  cli: './src/cli/main.ts',
  hooks: './src/hooks/main.ts',
  mcp: './src/mcp/main.ts',
  tui: './src/tui/main.tsx',
};

/** Large and seldom needed. Even code that never runs takes time to read. */
const LIBRARIES = {
  atomically: 'atomically',
  diff: 'diff',
  'jsonc-parser': 'jsonc-parser',
  'toml-eslint-parser': 'toml-eslint-parser',
  ws: 'ws',
  execa: 'execa',
  'simple-git': 'simple-git',
  yaml: 'yaml',
};

/**
 * Leaves an import of another bundle to the launcher.
 * @type {import('esbuild').Plugin}
 */
const separateBundles = {
  name: 'separate-bundles',
  setup(bundler) {
    bundler.onResolve({ filter: /\/main\.tsx?$/ }, ({ kind, path, resolveDir }) => {
      const source = Object.entries(SOURCES).find(([, file]) => join(ROOT, file) === join(resolveDir, path));
      return source && kind === 'dynamic-import' ? { path: `baton:${source[0]}`, external: true } : undefined;
    });
    bundler.onResolve({ filter: new RegExp(`^(${Object.keys(LIBRARIES).join('|')})$`) }, ({ kind, path }) =>
      kind === 'entry-point' ? undefined : { path: `baton:${path}`, external: true },
    );
  },
};

/**
 * esbuild copies a CommonJS module's exports for every file that imports it, and some sixty import React.
 * @param {string} code
 * @returns {string}
 */
function shareNamespaces(code) {
  const once = `const __namespaces = [new Map(), new Map()], __toESMOnce = (exports, mode = 0) =>
    __namespaces[mode].get(exports) ?? __namespaces[mode].set(exports, __toESM(exports, mode)).get(exports);`;
  return once + code.replaceAll('__toESM(', '__toESMOnce(');
}

/**
 * @param {string} entry
 * @returns {Promise<string>} a function expression, after a line with its hash
 */
async function bundle(entry) {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: [entry],
    bundle: true,
    write: false,
    platform: 'node',
    target: 'node20.19',
    format: 'cjs',
    // esbuild ignores a tsconfig.json below node_modules, which is where an installed baton lives.
    tsconfigRaw: { compilerOptions: { jsx: 'react-jsx', verbatimModuleSyntax: true } },
    // Where zod also loads lazily, esbuild forgets to initialise it for an import by this second name.
    alias: { 'zod/v4': 'zod' },
    mainFields: ['module', 'main'],
    inject: ['./scripts/quick-segmenter.js'],
    supported: { 'dynamic-import': false },
    define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"' },
    // Names stay and lines stay short, so that a stack trace can be read.
    minifySyntax: true,
    minifyWhitespace: true,
    lineLimit: 200,
    legalComments: 'none',
    logLevel: 'silent',
    plugins: [separateBundles, applyPatches, findSqliteAddon],
  });
  const body = shareNamespaces(outputFiles.map((file) => file.text).join(''));
  const code = `(function (module, require, exports) {"use strict";${body}})`;
  return `// ${createHash('sha256').update(code).digest('hex')}\n${code}`;
}

const stamp = installStamp();
const folder = writableFolder();
if (!folder) {
  console.error('There is nowhere to put the bundles. Set XDG_CACHE_HOME to a folder that you can write.');
  process.exit(1);
}

await Promise.all(
  Object.entries({ ...SOURCES, ...LIBRARIES }).map(async ([name, entry]) => {
    const path = join(folder, `${name}.cjs`);
    try {
      writeDist(path, stamp, Buffer.from(await bundle(entry)));
    } catch (error) {
      // Left in place, the last good bundle would pass for the current source.
      rmSync(path, { force: true });
      console.error(`Could not bundle ${entry}: ${error instanceof Error ? error.message : error}`);
      process.exitCode = 1;
    }
  }),
);
