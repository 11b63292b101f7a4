#!/usr/bin/env node
// An old Node has to parse this file to be told that it is old, so the syntax here stays plain.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);

if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`baton needs Node 20.19 or later, and this is Node ${process.versions.node}.`);
  process.exitCode = 1;
} else {
  start().catch((error) => {
    // Front ends report their own errors, so this one came from loading them.
    console.error(process.env.BATON_DEBUG ? error : `baton could not start. ${error.message}`);
    process.exitCode = 1;
  });
}

async function start() {
  const { main } = /** @type {typeof import('../src/main.ts')} */ (require('./load-bundle.cjs').loadBundle('main'));
  await main(process.argv.slice(2));
}
