import { execFileSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { describe, expect, it, onTestFinished } from 'vitest';
import { shellLine } from '../../src/domain/text.ts';
import { createFolder } from '../support/repo.ts';
import { BATON } from '../support/sandbox.ts';
import { started } from './support.ts';

const READS = [
  'status',
  'task list',
  'task show',
  'checkpoint list',
  'checkpoint diff 1',
  'handoff preview codex',
  'recover --dry-run',
  'doctor',
];
const WRITES = ['task update --add-decision Refused', 'checkpoint create', 'checkpoint restore 1 --yes'];
const hasNamespaces = spawnSync('unshare', ['-rm', 'true']).status === 0;

function stored() {
  const context = started();
  context.baton.json('checkpoint', 'create', '-d', 'Stored before');
  context.repo.write({ 'a.txt': 'two\n', 'large.bin': randomBytes(300_000) });
  return context;
}

/** Runs a script in which `attempt` runs baton, and returns how each attempt went. */
function attempts({ baton, repo }, wrapper: string[], lines: string[]) {
  const command = shellLine([
    'env',
    '-i',
    ...Object.entries(baton.env).map((pair) => pair.join('=')),
    process.execPath,
    BATON,
  ]);
  const attempt = `attempt() { said=$(${command} "$@" 2>&1 >/dev/null); printf '%s\\0%s\\0%s\\0' "$*" $? "$said"; }`;
  const [program, ...args] = [...wrapper, 'sh', '-c', [attempt, ...lines].join('\n')];
  const output = execFileSync(program, args, { cwd: repo.root, encoding: 'utf8', stdio: 'pipe' });
  return [...output.matchAll(/([^\0]*)\0(\d+)\0([^\0]*)\0/g)].map(([, command, code, said]) => ({
    command,
    code: Number(code),
    said,
  }));
}

const attemptAll = (commands: string[]) => commands.map((command) => `attempt ${command}`);
const worked = (command: string) => ({ command, code: 0 });
const refused = (reason: string) => (command: string) => ({
  command,
  code: 1,
  said: expect.stringMatching(new RegExp(`^baton: .*${reason}.*\\n  .+$`)),
});

function expectIntact(baton, ...where: string[]) {
  expect(baton.json(...where, 'task', 'show').progress.decisions).toMatchObject([{ text: 'Stored before' }]);
  expect(baton.json(...where, 'checkpoint', 'create').id).toBe(2);
  expect(baton.json(...where, 'doctor').state.damage).toEqual([]);
}

describe.runIf(hasNamespaces)('a full disk', () => {
  it.each([
    ['with no room at all', 0, WRITES],
    ['with room for the database alone', 120, WRITES.slice(1)],
  ])('%s refuses writes, serves reads and loses nothing', (_name, spareKb, writes) => {
    const context = stored();
    const [disk, after] = [createFolder(), createFolder()];
    const results = attempts(
      context,
      ['unshare', '-rm'],
      [
        `mount -t tmpfs -o size=2m tmpfs ${disk} && cp -Rp . ${disk} && cd ${disk} || exit 1`,
        `dd if=/dev/zero of=.git/spare bs=1024 count=${spareKb}; dd if=/dev/zero of=.git/filler bs=1024 count=4096; rm .git/spare`,
        ...attemptAll([...writes, ...READS]),
        `cp -Rp . ${after}`,
      ],
    );
    expect(results).toMatchObject([...writes.map(refused('disk')), ...READS.map(worked)]);
    expectIntact(context.baton, '-C', after);
  });
});

it('a limit on the size of files refuses a checkpoint and loses nothing', () => {
  const context = stored();
  const results = attempts(context, [], ['ulimit -f 200', 'attempt checkpoint create']);
  expect(results).toMatchObject([refused('disk')('checkpoint create')]);
  expectIntact(context.baton);
});

// Root ignores modes, unless it is an ordinary user in a namespace of its own.
const isRoot = process.getuid() === 0;

it.runIf(!isRoot || hasNamespaces)('a read-only folder refuses writes, serves reads and loses nothing', () => {
  const context = stored();
  const chmod = (mode: string) => void execFileSync('chmod', ['-R', mode, context.repo.root]);
  chmod('a-w');
  onTestFinished(() => chmod('u+w'));
  const asUser = isRoot ? ['unshare', '--map-user=1000', '--map-group=1000'] : [];
  const results = attempts(context, asUser, attemptAll([...WRITES, ...READS]));
  expect(results).toMatchObject([...WRITES.map(refused('refused')), ...READS.map(worked)]);
  chmod('u+w');
  expectIntact(context.baton);
});
