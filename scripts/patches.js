// Edits made to source text while it is bundled. package.json pins each patched library to one version.
import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';

/** @typedef {{ file: RegExp, edits: (path: string) => [before: string, after: string][] }} Patch */

/** @type {Patch[]} */
const PATCHES = [
  {
    // A bundle may sit in the user's cache, far from the package.
    file: /\/src\/system\/self\.ts$/,
    edits: (path) => [['import.meta.dirname', JSON.stringify(dirname(path))]],
  },
  {
    // CommonJS has no top-level await. Starting the WebAssembly at once also avoids `fetch`, which loads undici.
    file: /\/yoga-layout\/dist\/binaries\/yoga-wasm-base64-esm\.js$/,
    edits: () => [
      [
        'if(h.instantiateWasm)',
        'return a(new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(H.slice(37),"base64")),d));if(false)',
      ],
      ['return loadYoga.ready', 'return loadYoga'],
    ],
  },
  {
    file: /\/yoga-layout\/dist\/src\/index\.js$/,
    edits: () => [['await loadYoga()', 'loadYoga()']],
  },
  {
    // Both awaits serve React's developer tools, in branches that never run here.
    file: /\/ink\/build\/reconciler\.js$/,
    edits: () => [
      ["await import('./devtools.js');", ''],
      ['await loadPackageJson()', '{}'],
    ],
  },
  {
    // Box lines are one cell wide. The pattern for all emoji is slow to compile, and ticks or arrows cannot match it.
    file: /\/string-width\/index\.js$/,
    edits: () => [
      [
        'let width = 0;\n\tconst eastAsianWidthOptions',
        String.raw`if (ambiguousIsNarrow && /^[ -~\u2500-\u259F]*$/.test(string)) return string.length;
          let width = 0; const eastAsianWidthOptions`,
      ],
      ['const rgiEmojiRegex = /^\\p{RGI_Emoji}$/v;', 'let rgiEmojiRegex;'],
      [
        'rgiEmojiRegex.test(segment)',
        String.raw`(/[\p{Emoji_Presentation}\uFE0F]/u.test(segment) &&
          (rgiEmojiRegex ??= new RegExp('^\\p{RGI_Emoji}$', 'v')).test(segment))`,
      ],
    ],
  },
  {
    // Ink parses every line into cells again for each frame, though most lines have not changed.
    file: /\/ink\/build\/output\.js$/,
    edits: () => [
      ['class OutputCaches {', 'let kept; class OutputCaches {'],
      ['caches = new OutputCaches();', 'caches = kept = kept?.styledChars.size < 500 ? kept : new OutputCaches();'],
    ],
  },
  {
    // Two copies for each cell of the screen. Nothing changes a cell's styles, so neighbours can share them.
    file: /\/@alcalzone\/ansi-tokenize\/build\/styledChars\.js$/,
    edits: () => [
      ['...token,', "type: 'char', value: token.value, fullWidth: token.fullWidth,"],
      ['[...codes]', 'codes'],
    ],
  },
  {
    // zod compiles a parser for each schema that it uses, which repays only after thousands of uses.
    file: /\/zod\/v4\/core\/core\.js$/,
    edits: () => [['__zod_globalConfig = {}', '__zod_globalConfig = { jitless: true }']],
  },
  {
    // Ajv would be a third of the MCP bundle. The SDK's own small validator does the same job in browsers.
    file: /\/@modelcontextprotocol\/server\/dist\/shimsNode\.mjs$/,
    edits: () => [
      ['{ n as AjvJsonSchemaValidator }', '{ DefaultJsonSchemaValidator as AjvJsonSchemaValidator }'],
      ['./ajvProvider-Dx1yqVkG.mjs', './shimsBrowser.mjs'],
    ],
  },
];

/**
 * @param {string} text
 * @param {[before: string, after: string]} edit
 * @returns {string}
 */
function applyEdit(text, [before, after]) {
  const parts = text.split(before);
  if (parts.length !== 2) throw new Error(`A patch expects "${before}" once, and found it ${parts.length - 1} times.`);
  return parts.join(after);
}

/** @type {import('esbuild').Plugin} */
export const applyPatches = {
  name: 'patches',
  setup(bundler) {
    for (const { file, edits } of PATCHES) {
      bundler.onLoad({ filter: file }, async ({ path }) => ({
        contents: edits(path).reduce(applyEdit, await readFile(path, 'utf8')),
        loader: 'default',
      }));
    }
  },
};
