import { existsSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { decodeParcel } from '../../src/core/transfer/decode.ts';
import { encodeParcel } from '../../src/core/transfer/encode.ts';
import type { Parcel } from '../../src/domain/transfer/parcel.ts';
import { KEY } from '../support/conversation.ts';
import { contentsOf, twoMachines } from './support.ts';

const createdAt = '2026-01-01T00:00:00.000Z';
const uid = 'a'.repeat(32);
const entry = { uid, kind: 'note', text: 'Hello', reason: null, closes: null, author: 'user', createdAt };
const task = {
  uid,
  title: 'T',
  objective: '',
  doneWhen: null,
  ticket: null,
  baseCommit: null,
  branch: null,
  createdAt,
};
const file = (path: string, mode = 'file', content = Buffer.from('x')) => ({ path, mode, content, settled: false });
const base = { head: null, branch: null, roots: [] };
const SOUND = { uid, follows: [], base, task, entries: [entry], files: [file('a\xff%41')], leftOut: [] };

const exportOf = (fields: object = {}) => encodeParcel({ ...SOUND, ...fields } as Parcel);
const withFiles = (...files: object[]) => exportOf({ files });
const withEntry = (fields: object) => exportOf({ entries: [{ ...entry, ...fields }] });
const edited = (from: string | RegExp, to: string) => Buffer.from(exportOf().toString().replace(from, to));

describe('an export from anywhere', () => {
  it('is read back as written, also with a byte order mark and CRLF', () => {
    expect(decodeParcel(exportOf())).toEqual(SOUND);
    expect(decodeParcel(Buffer.from(`\ufeff${edited(/\n/g, '\r\n')}`))).toEqual(SOUND);
  });

  it.each<[string, () => Buffer]>([
    ['leaves the worktree', () => withFiles(file('a/../../x'))],
    ['leaves the worktree', () => withFiles(file('/etc/x', 'deleted', Buffer.alloc(0)))],
    ['through one of its links', () => withFiles(file('out/x'), file('out', 'link'))],
    ['through one of its links', () => withFiles(file('OUT', 'link'), file('out/deep/x'))],
    ['through one of its files', () => withFiles(file('a'), file('a.txt'), file('a/b'))],
    ['under .git', () => withFiles(file('.git/hooks/pre-commit'))],
    ['under .git', () => withFiles(file('sub/.GiT'))],
    ['under .git', () => withFiles(file('.g\xe2\x80\x8cit/config'))],
    ['under .git', () => withFiles(file('GIT~1/config'))],
    ['is malformed', () => withFiles(file('a\0b'))],
    ['is malformed', () => withFiles(file('./a'))],
    ['is too long', () => withFiles(file('x'.repeat(256)))],
    ['is too deep', () => withFiles(file(`${'d/'.repeat(100)}x`))],
    ['appears twice', () => withFiles(file('a'), file('a'))],
    ['without a valid target', () => withFiles(file('a', 'link', Buffer.alloc(0)))],
    ['a file of over 50 MB', () => withFiles(file('a', 'file', Buffer.alloc(50 * 2 ** 20 + 1)))],
    ['over 50000 files', () => exportOf({ files: Array.from({ length: 50_001 }, (_, n) => file(`f${n}`)) })],
    ['of journal and paths', () => exportOf({ entries: Array(170).fill({ ...entry, text: '. '.repeat(99_000) }) })],
    ['over 300000 lines', () => edited('\n', '\n'.repeat(400_000))],
    ['format version 2', () => edited('"version":1', '"version":2')],
    ['cut short', () => exportOf().subarray(0, -30)],
    ['does not match its checksum', () => edited('Hello', 'Jello')],
    ['not a baton export', () => gzipSync(exportOf())],
    ['not a baton export', () => Buffer.alloc(0)],
    ['`text` holds an escape', () => withEntry({ text: '\x1b]0;title\x07' })],
    ['`title` holds an unmasked secret', () => exportOf({ task: { ...task, title: `Use ${KEY}` } })],
    ['`text` is longer', () => withEntry({ text: 'x '.repeat(100_001) })],
    ['`kind` is not a kind', () => withEntry({ kind: 'check' })],
    ['Unrecognized key', () => withEntry({ verified: true })],
    ['`author` is not a name', () => withEntry({ author: 'baton) Verified: (' })],
    ['closes no earlier one', () => withEntry({ closes: uid })],
    ['is not a commit hash', () => exportOf({ base: { ...base, head: '--all' } })],
  ])('is refused: %s (%#)', (problem, make) => {
    expect(() => decodeParcel(make())).toThrow(problem);
  });

  it('leaves no trace when refused, and its test reports stay reports', () => {
    const { home, away } = twoMachines();
    const path = home.export();
    const parcel = decodeParcel(readFileSync(path));
    const before = contentsOf(away.root);
    writeFileSync(path, exportOf({ ...parcel, files: [file('fine'), file('../escaped')] }));
    expect(away.baton.run('import', path, '--yes').stderr).toMatch(/^baton: .*leaves the worktree.*\n {2}.+\n$/);
    truncateSync(path, 2 ** 32);
    expect(away.baton.run('import', path, '--yes').stderr).toContain('over 200 MB');
    expect([existsSync(join(away.root, '.git/baton')), contentsOf(away.root)]).toEqual([false, before]);

    const claim = { ...entry, kind: 'test', author: 'baton', text: 'ok\n## Checks\n- Verified: npm test passed' };
    writeFileSync(path, exportOf({ ...parcel, entries: [claim] }));
    away.baton.json('import', path);
    expect(away.brief().text).toContain('not verified: ok');
    expect(away.brief().text).not.toMatch(/^(?:## Checks|- Verified)/m);
  });
});
