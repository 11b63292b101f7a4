import { endOfMatch, matchFrom, type Span } from './spans.ts';

/** Prefixes, and what follows them. A body fails within a bounded distance or is consumed, so the scan is linear. */
const FORMATS: [prefixes: string, body: RegExp][] = [
  // Anthropic, OpenAI and the many that copy them; GitLab; Google; PyPI; Slack; Figma; Sentry; Atlassian; Tailscale
  ['sk- glpat- glptt- gldt- glrt- glcbt- gloas- GOCSPX- ya29. 1//0', /[\w-]{20,}(?:\.[\w-]{2,}\.[\w-]{8,})?/y],
  ['AIza pypi-AgE xapp- figd_ sntrys_ sntryu_ ATATT3 tskey-', /[\w=-]{20,}/y],
  ['xoxa- xoxb- xoxc- xoxd- xoxe- xoxp- xoxr- xoxs-', /\d[\w-]{9,}/y],
  // GitHub; Stripe; Grafana; Supabase; Docker; Vault; 1Password; LangSmith; NVIDIA
  ['ghp_ gho_ ghu_ ghs_ ghr_ github_pat_', /\w{20,}/y],
  ['sk_live_ sk_test_ rk_live_ rk_test_ whsec_', /[A-Za-z\d]{16,}/y],
  ['glsa_ sb_secret_ dckr_pat_ hvs. hvb. ops_eyJ lsv2_ nvapi-', /[\w-]{24,}/y],
  // npm; Hugging Face; Linear; Groq; xAI; Perplexity; Replicate; Notion; Netlify; RubyGems; Supabase
  ['npm_ hf_ lin_api_ lin_oauth_ gsk_ xai- pplx- r8_ ntn_ nfp_ rubygems_ sbp_', /[A-Za-z\d]{30,}/y],
  // DigitalOcean; Shopify; Databricks; Twilio; Postman; Pulumi
  ['dop_v1_ doo_v1_ shpat_ shpss_ shpca_ dapi SK PMAK- pul-', /[a-f\d]{24}[a-f\d-]{8,}/y],
  // Doppler; age; AWS; SendGrid
  ['dp.pt. dp.st.', /(?:[\w-]{1,40}\.)?[A-Za-z\d]{40,}/y],
  ['AGE-SECRET-KEY-1', /[A-Z\d]{50,}/y],
  ['AKIA ASIA', /[A-Z\d]{16}(?![A-Za-z\d])/y],
  ['SG.', /[\w-]{16,32}\.[\w-]{30,}/y],
];

const BODIES = new Map<string, RegExp>();
for (const [prefixes, body] of FORMATS) for (const prefix of prefixes.split(' ')) BODIES.set(prefix, body);

/** Every token matches this, and it scans much faster than the prefixes do. */
export const VENDOR_CUE = String.raw`[-_.:][\w.=-]{10}|akia|asia|aiza|eyj|dapi|sk[a-f\d]{2}|1//0`;
const LONG_WORD = /[\w.-]{15}/g;
const PREFIX = new RegExp(`${[...BODIES.keys()].join('|').replaceAll('.', '\\.')}|eyJ|:AA`, 'g');
/** A letter or digit before a prefix makes it part of a word, unless that ends `\n`, `%3D` or a colour code. */
const WORD_START = /(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2}|\[[\d;]{1,12}m)/y;
const JWT = /[\w-]{8,}(?:\.[\w-]{2,}(?:\.[\w-]*[\w-]){0,3})?/y;
const TELEGRAM = /(?<=(\d{6,12}):AA)[\w-]{30,}/y;
/** `sk-learn-compatible-estimator` and `ghp_xxxx…` are not keys. */
const NOT_A_KEY = /^(?:[a-z]{1,14}\d{0,2}(?:[-_]|$))+$|^(?:[A-Z]{1,14}(?:[-_]|$))+$|^(?:\w{1,8}-){0,2}[xX]+$/;
const AWS_SECRET = /(?<![\w/+])[A-Za-z\d/+]{40}(?![\w/+=])/;

/** Tokens that their own shape gives away. */
export function findVendorTokens(text: string, spans: Span[]): void {
  // Most short texts hold no word long enough, and never pay for compiling the prefixes.
  if (text.length < 80 && endOfMatch(LONG_WORD, text, 0) < 0) return;
  let from = 0;
  for (let hit = matchFrom(PREFIX, text, 0); hit; hit = matchFrom(PREFIX, text, from)) {
    const [prefix] = hit;
    const bodyStart = hit.index + prefix.length;
    from = bodyStart;
    if (prefix === ':AA') {
      const token = matchFrom(TELEGRAM, text, bodyStart);
      if (!token?.[1]) continue;
      from += token[0].length;
      spans.push([hit.index - token[1].length, from]);
    } else if (endOfMatch(WORD_START, text, hit.index) >= 0) {
      const body = matchFrom(BODIES.get(prefix) ?? JWT, text, bodyStart)?.[0];
      if (!body) continue;
      from += body.length;
      if (prefix === 'eyJ' ? !body.includes('.') : NOT_A_KEY.test(body.slice(0, 200))) continue;
      spans.push([hit.index, from]);
      if (prefix === 'AKIA' || prefix === 'ASIA') findAwsSecret(text, from, spans);
    }
  }
}

/** An AWS secret key has no prefix, but tends to follow its id. Mixed case tells it from a commit hash. */
function findAwsSecret(text: string, idEnd: number, spans: Span[]): void {
  const key = AWS_SECRET.exec(text.slice(idEnd, idEnd + 160));
  if (key && /[a-z]/.test(key[0]) && /[A-Z]/.test(key[0])) spans.push([idEnd + key.index, idEnd + key.index + 40]);
}
