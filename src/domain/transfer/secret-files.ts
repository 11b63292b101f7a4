const SECRET_NAME =
  /(?:^|\/)(?:\.env(?:\.[^/]*)?|[^/]*\.(?:env|key|p12|pfx|ppk|jks|keystore|tfvars|tfstate)|\.(?:envrc|netrc|npmrc|pypirc|pgpass|git-credentials)|id_(?:rsa|dsa|ecdsa|ed25519)|credentials(?:\.json)?|secrets?\.(?:json|ya?ml|toml))$/i;
const SAMPLE_NAME = /\.(?:example|sample|template|dist)(?:\.env)?$/i;
/** The key's body must follow, or code that only names the marker would count. */
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn]){1,40}(?:[\w+/]{20}|[\w-]{1,20}: )/;

export function looksLikeSecret(path: string, content: Buffer): boolean {
  if (SECRET_NAME.test(path) && !SAMPLE_NAME.test(path)) return true;
  return content.includes('PRIVATE KEY') && PRIVATE_KEY.test(content.toString('latin1'));
}
