import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { maskSecrets } from '../../src/domain/secrets.ts';

// Secrets are joined at run time, so that no scanner finds one in this file.
const fill = (alphabet, length) => alphabet.repeat(length).slice(0, length);
const mixed = (length) => fill('q7Zr2KxW9mTb4Vn', length);
const hex = (length) => fill('3f9a0c7e51b', length);
const password = ['Xy9', 'plum!', 'T4'].join('');
const marker = (edge, type = 'RSA ') => `-----${edge} ${type}PRIVATE ${'KEY'}-----`;
const keyLines = [mixed(64), mixed(64), `${mixed(10)}==`];
const seeded = { seed: 7, numRuns: 500 };

const TOKENS = [
  ...['sk-ant-api03-', 'sk-proj-', 'sk-', 'ghp_', 'github_pat_', 'glpat-', 'AIza', 'ya29.', 'GOCSPX-', 'xoxb-12-']
    .concat(['sk_live_', 'whsec_', 'npm_', 'pypi-AgE', 'hf_', 'lin_api_', 'gsk_', 'dckr_pat_', 'hvs.'])
    .map((prefix) => prefix + mixed(40)),
  `AKIA${mixed(16).toUpperCase()}`,
  `SK${hex(32)}`,
  `SG.${mixed(22)}.${mixed(43)}`,
  `123456789:AA${mixed(33)}`,
  `eyJ${mixed(20)}.eyJ${mixed(30)}.${mixed(43)}`,
];

// `§` marks where the secret goes.
const PASSWORD_FORMS = [
  'postgres://app:§@db:5432/shop',
  'redis://:§@cache',
  'https://me@corp.example:§@host/x',
  'https://host/login?password=§&next=1',
  'psql --password § --host db',
  'psql --password=§',
  'curl -sS -u admin:§ https://host',
  "curl --user 'admin:§' https://host",
  'mysql -u root -p§ shop',
  'sshpass -p § ssh -p 22 host',
  'docker login -u me -p § host',
  'redis-cli -a § ping',
  'export DB_PASSWORD=§',
  'PGPASSWORD=§ psql',
  'A=1\\nDB_PASS=§\\nB=2',
  '{"password": "§", "user": "me"}',
  '{\\"password\\":\\"§\\"}',
  'db:\n  password: §\n  port: 1',
  "client_secret = '§'",
  'const password: string = "§";',
  "'password' => '§',",
  '<password>§</password>',
  '**Password:** §',
  'Server=db;Password=§;Encrypt=true',
  'The password is §.',
  'the password for the staging db is §, thanks',
  'log in with password §',
  'Das Passwort lautet §',
  'Das Datenbankpasswort ist „§“.',
  'パスワードは§です',
  'パスワード：§',
  '密码是§。',
];
const KEY_FORMS = [
  'Authorization: Bearer §',
  "-H 'Authorization: Basic §' url",
  '{"Authorization": "Bearer §"}',
  'X-Api-Key: §',
  'Cookie: theme=dark; sid=§; lang=en',
  'Set-Cookie: sid=§; Path=/a/long/enough/path',
  'https://host/a?access_token=§&page=2',
  'https://host/a?sv=1&sig=§',
  'https://§@host/repo.git',
  'https://hooks.slack.com/services/§',
  'AccountName=a;AccountKey=§;EndpointSuffix=b',
  'aws_secret_access_key = §',
  'aws configure set aws_secret_access_key §',
  '//host/:_authToken=§',
  'MAILGUN_KEY=§',
  'token: §',
  'deploy --token §',
  'my API key is §',
  'APIキーは§です',
];

const READABLE = [
  `commit ${hex(40)}`,
  `the token fix is in ${hex(40)}`,
  'session 0b9f4c1e-7a52-4d3b-9c11-5e8f2a6d7b90',
  `sha512-${mixed(86)}==`,
  `cache_key: ${hex(64)}`,
  'src/auth/token.ts:12:5',
  'PWD=/home/me/shop',
  'PASSWORD_FILE=/run/secrets/db',
  'private_key: ~/.ssh/id_ed25519',
  'http://localhost:3000/@scope/pkg',
  'ssh://git@host:22/repo.git',
  'postgres://app:$DB_PASSWORD@db/shop',
  '"jsonwebtoken": "^9.0.2"',
  'API_KEY=$TOKEN',
  `token: $\{{ secrets.X }}`,
  'API_KEY=<your-key>',
  'apiKey: process.env.KEY',
  'Authorization: Bearer $TOKEN',
  'token = getToken()',
  'password: string',
  'SECRET_KEY=load_key()',
  'password: hashedPassword,',
  'password = request.form["password"]',
  "fields = ['password', 'username']",
  "const ACCESS_TOKEN = 'access_token';",
  'max_tokens=4096',
  'Rotate refresh tokens',
  'token: expired',
  'The password is wrong, and the password is base64-encoded.',
  'Das Passwort ist abgelaufen.',
  'パスワードは必須です',
  'docker login --password-stdin',
  'docker run -u 1000:1000 mysql -p3306:3306',
  'mysql -p shop',
  'sk-learn-compatible-estimator-api',
  'PASS: TestLogin2',
  `A key starts with ${marker('BEGIN')} and ends with ${marker('END')}.`,
];

describe('masks', () => {
  test.each(TOKENS)('the token %#', (token) => {
    for (const form of ['§', 'use §.', 'これは§です', 'a\\n§\\n', '\x1b[32m§\x1b[0m']) {
      expect(maskSecrets(form.replace('§', token))).toBe(form.replace('§', '[secret]'));
    }
  });

  test.each(PASSWORD_FORMS)('%j', (form) => {
    expect(maskSecrets(form.replace('§', password))).toBe(form.replace('§', '[secret]'));
  });

  test.each(KEY_FORMS)('%j', (form) => {
    for (const key of [mixed(40), hex(32), mixed(900)].filter((key) => key !== hex(32) || !/key is|キー/.test(form))) {
      expect(maskSecrets(form.replace('§', key))).toBe(form.replace('§', '[secret]'));
    }
  });

  test.each([
    ['amqp://me:§@host', 'p@ss@word'],
    ['amqp://me:§@host', 'ab/cd+ef'],
    ['DB_PASSWORD=§', 'swordfish'],
    ['  password: §', 'swordfish'],
    ['run --password §', 'swordfish'],
    ['passphrase = "§"', 'four plain short words'],
    ['mysql -p§', 'x'],
    ['DB_PASSWORD=§', 'Open4(sesame'],
    ['DB_PASSWORD=§', 'three.plain.words'],
    ['user=a password=§ host=b', 'swordfish'],
    ['password = "§"', 'my-dog-rex'],
  ])('%j with %j', (form, secret) => {
    expect(maskSecrets(form.replace('§', secret))).toBe(form.replace('§', '[secret]'));
  });

  test('the same in a long text, which takes a shortcut of its own', () => {
    const lead = 'and so on '.repeat(10);
    const forms = [...PASSWORD_FORMS, ...KEY_FORMS].map((form) => form.replace('§', mixed(24)));
    for (const text of [...TOKENS, ...forms, `${marker('BEGIN')}\n${keyLines[0]}`]) {
      expect(maskSecrets(`${lead}\n${text}`)).toBe(`${lead}\n${maskSecrets(text)}`);
    }
  });

  test('an AWS secret key after its id', () => {
    expect(maskSecrets(`me,AKIA${mixed(16).toUpperCase()},${mixed(40)}`)).toBe('me,[secret],[secret]');
  });

  test.each(['\n', '\r\n', '\\n', '\n    ', ' '])('private keys with lines joined by %j', (gap) => {
    const masked = (...lines) => maskSecrets(`before: ${lines.join(gap)}\nand after`);
    const expected = 'before: [secret]\nand after';
    expect(masked(marker('BEGIN'), ...keyLines, marker('END'))).toBe(expected);
    expect(masked(marker('BEGIN', ''), ...keyLines)).toBe(expected);
    expect(masked(...keyLines, marker('END', 'OPENSSH '))).toBe(expected);
  });

  test('an encrypted key, and a key in a numbered listing', () => {
    const lines = [marker('BEGIN'), 'Proc-Type: 4,ENCRYPTED', '', ...keyLines, marker('END')];
    expect(maskSecrets(lines.join('\n'))).toBe('[secret]');
    expect(maskSecrets(lines.map((line, index) => `${index}\t${line}`).join('\n'))).toBe('0\t[secret]');
  });
});

test.each(READABLE)('leaves %j', (text) => {
  expect(maskSecrets(text)).toBe(text);
});

describe('properties', () => {
  const piece = fc.oneof(
    fc.constantFrom(...TOKENS, ...READABLE, ...keyLines, marker('BEGIN'), marker('END'), password, '[secret]'),
    fc.constantFrom(...PASSWORD_FORMS, ...KEY_FORMS).map((form) => form.replace('§', mixed(24))),
    fc.constantFrom(' ', '\n', '"', '=', ':', '@', '://', 'password', 'token'),
    fc.string({ maxLength: 4 }),
  );
  const noise = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(''));

  test('masking twice changes nothing', () => {
    fc.assert(
      fc.property(noise, (text) => {
        const once = maskSecrets(text);
        expect(maskSecrets(once)).toBe(once);
      }),
      seeded,
    );
  });

  test('a token on its own line never survives, whatever is around it', () => {
    const token = `ghp_${fill('Jd5Hs8', 36)}`;
    fc.assert(
      fc.property(noise, noise, (before, after) => !maskSecrets(`${before}\n${token}\n${after}`).includes('Jd5Hs8')),
      seeded,
    );
  });

  test('readable lines stay readable together', () => {
    const lines = fc.array(fc.constantFrom(...READABLE)).map((chosen) => chosen.join('\n'));
    fc.assert(
      fc.property(lines, (text) => maskSecrets(text) === text),
      seeded,
    );
  });
});

// A quadratic rule would not get through a megabyte.
test.each(['a', 'a=', '://', 'eyJ-', 'curl ', 'key', `${marker('BEGIN')}\n`, `${marker('END')}\n`])(
  'finds a token after a megabyte of %j',
  (unit) => {
    const run = unit.repeat(1_000_000 / unit.length);
    expect(maskSecrets(`${run}. ${TOKENS[0]}`) === `${run}. [secret]`).toBe(true);
  },
);
