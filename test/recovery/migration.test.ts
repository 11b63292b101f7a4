import { readdirSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { saveBackup } from '../../src/db/backup.ts';
import { SCHEMA_VERSION } from '../../src/db/migrations.ts';
import { FIRST_SCHEMA_DECISION, writeFirstSchema } from '../support/first-schema.ts';
import { createFolder, createRepo } from '../support/repo.ts';
import { createSandbox } from '../support/sandbox.ts';
import { sql } from './support.ts';

function old() {
  const { root } = createRepo({ 'a.txt': '' });
  const database = writeFirstSchema(join(root, '.git/baton'));
  return { baton: createSandbox(root), database, backup: join(root, '.git/baton/backups/schema-1.db') };
}

const version = (database: string) => sql(database, 'PRAGMA user_version')[0].user_version;

it('backs up first, also when several migrate at once, and recovers the old open session', async () => {
  const { baton, database, backup } = old();
  const results = await Promise.all([1, 2, 3, 4].map(() => baton.runAsync('task', 'list')));
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  expect(statSync(backup).mode & 0o777).toBe(0o600);
  expect([version(backup), version(database)]).toEqual([1, SCHEMA_VERSION]);
  expect(sql(backup, 'SELECT text FROM entries')).toEqual([{ text: FIRST_SCHEMA_DECISION }]);
  expect(baton.json('recover').sessions).toMatchObject([{ session: { status: 'lost' } }]);
});

it('applies nothing when a late step fails', () => {
  const { baton, database } = old();
  sql(database, 'CREATE TABLE restores (id)');
  const before = sql(database, 'SELECT sql FROM sqlite_schema');
  expect(baton.run('task', 'list').code).toBe(1);
  expect([version(database), sql(database, 'SELECT sql FROM sqlite_schema')]).toEqual([1, before]);
});

it('falls back on the backup when nothing of the database can be read', () => {
  const { baton, database, backup } = old();
  baton.json('task', 'list');
  truncateSync(database, 50);
  expect(baton.json('doctor', '--repair').state.repaired.database.backup).toBe(backup);
  expect(baton.json('task', 'show').progress.decisions).toMatchObject([{ text: FIRST_SCHEMA_DECISION }]);
});

it('keeps three backups', () => {
  const folder = createFolder();
  for (const schema of [1, 2, 3, 4, 5]) saveBackup(join(folder, 'state.db'), schema, Buffer.from('x'));
  expect(readdirSync(join(folder, 'backups'))).toEqual(['schema-3.db', 'schema-4.db', 'schema-5.db']);
});

it('does not call a newer schema damage', () => {
  const { baton, database } = old();
  sql(database, 'PRAGMA user_version = 99');
  expect(baton.json('doctor', '--repair').state).toMatchObject({
    damage: [],
    unchecked: expect.stringContaining('newer'),
  });
});
