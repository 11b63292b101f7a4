/** How strongly a name promises a secret, and so how little its value has to look like one. */
export type NameKind = 'password' | 'secret' | 'token' | 'key' | 'authorization' | 'cookie';

/** Endings of a name, with `_` at its start and between its words. The first match wins. Plain strings cost no compiling. */
const ENDINGS: [NameKind | undefined, string][] = [
  [undefined, 'public_key pubkey pub_key publishable_key'],
  ['password', 'password passwort passwd passphrase passcode kennwort storepass keypass requirepass _pass _pwd'],
  ['authorization', 'authorization'],
  ['cookie', '_cookie'],
  ['key', 'cache_key primary_key foreign_key sort_key partition_key idempotency_key object_key host_key'],
  ['key', 'page_token next_token continuation_token sync_token'],
  ['secret', 'secret apikey api_key access_key secret_key secretkey private_key account_key signing_key'],
  ['secret', 'encryption_key master_key subscription_key key_base key_data'],
  ['secret', 'api_token auth_token access_token refresh_token bot_token private_token session_token'],
  ['token', 'token _auth _bearer _credential _credentials _sig amz_signature goog_signature'],
];
const KIND_BY_ENDING = ENDINGS.flatMap(([kind, endings]) => endings.split(' ').map((ending) => ({ kind, ending })));

const QUALIFIER = /_?(?:\d+|_prod|_production|_staging|_dev|_value)$/;

const OTHER_LANGUAGES: Record<string, NameKind> = {
  パスワード: 'password',
  密码: 'password',
  密碼: 'password',
  비밀번호: 'password',
  пароль: 'password',
  contraseña: 'password',
  'mot de passe': 'password',
  トークン: 'token',
  シークレット: 'token',
  キー: 'key',
  密钥: 'token',
  令牌: 'token',
};

/** A part of every name that `kindOfName` knows. */
export const NAME_CUE = new RegExp(
  `pass|pwd|secret|token|key|auth|bearer|credential|cookie|sig(?:nature)?=|kennwort|schlüssel|${Object.keys(OTHER_LANGUAGES).join('|')}`,
  'gi',
);

export function kindOfWord(cue: string): NameKind | undefined {
  return OTHER_LANGUAGES[cue.toLowerCase()];
}

/** The last word decides: `DB_PASSWORD` holds a secret, `password_file` and `max_tokens` do not. */
export function kindOfName(name: string): NameKind | undefined {
  if (name === 'PWD') return undefined;
  const words = `_${name.replace(/-|(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase()}`.replace(QUALIFIER, '');
  // Alone, `pass` is usually a test's result.
  if (words === '_pass') return 'token';
  for (const { kind, ending } of KIND_BY_ENDING) if (words.endsWith(ending)) return kind;
  // `MAILGUN_KEY` is a credential far more often than `rowKey` is.
  if (name.endsWith('_KEY')) return 'token';
  return words.endsWith('_key') || words.endsWith('schlüssel') ? 'key' : undefined;
}
