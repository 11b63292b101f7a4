import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/**
 * Loading better-sqlite3's JavaScript file by file takes a fifth of Node's own start-up, so it is bundled. It then has
 * to be told where its native addon is.
 * @type {import('esbuild').Plugin}
 */
export const findSqliteAddon = {
  name: 'sqlite-addon',
  setup(bundler) {
    // Version 12 has the `bindings` package search for it.
    bundler.onResolve({ filter: /^bindings$/ }, ({ resolveDir }) => ({
      path: join(resolveDir, '../build/Release'),
      namespace: 'addon-folder',
    }));
    bundler.onLoad({ filter: /./, namespace: 'addon-folder' }, ({ path }) => ({
      contents: `module.exports = (name) => require(${JSON.stringify(`${path}/`)} + name);`,
    }));

    // Version 13 looks beside its own file.
    bundler.onLoad({ filter: /\/better-sqlite3\/lib\/binding\.js$/ }, async ({ path }) => ({
      contents: `const __dirname = ${JSON.stringify(dirname(path))};${await readFile(path, 'utf8')}`,
    }));
  },
};
