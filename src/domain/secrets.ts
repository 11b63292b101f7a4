const MASK = '[secret]';

const SECRETS = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g,
  /\b(?:sk-(?:ant|proj)-|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|npm_|AIza)[\w-]{20,}/g,
  /\bsk-[A-Za-z0-9]{32,}|\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /(?<=:\/\/[^\s:/@]{1,100}:)[^\s/@]{1,200}(?=@)/g,
];

export function maskSecrets(text: string): string {
  return SECRETS.reduce((masked, pattern) => masked.replace(pattern, MASK), text);
}
