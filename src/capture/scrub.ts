/** `scrubText`, with the secrets of one page filled in. */
export type Scrub = (text: string) => string;

const HIDDEN = "REDACTED";

/** A pattern for the words that make a name a secret's, wherever in the name they are. */
const SECRET_WORD = [
  "token",
  "secret",
  "password",
  "passwd",
  "passcode",
  "credential",
  "signature",
  "authorization",
  "cookie",
  "session",
  "bypass",
  "api[-_]?key",
  "access[-_]?key",
  "private[-_]?key",
  "card[-_]?number",
  "card[-_]?no",
  "cvc",
  "cvv",
].join("|");
const SECRET_NAME = new RegExp(SECRET_WORD, "i");
/** These count only as whole words of a name, because `author`, `zipcode` and `keyword` are no secrets. */
const SHORT_SECRET_WORDS = ["key", "auth", "sig", "sid", "jwt", "otp", "pwd", "pass", "pin", "ticket", "nonce"];
/** `code` and `state` belong to a sign-in when they are this long, and to a country when they are short. */
const MIN_SIGN_IN_CHARS = 16;

const JWT = /\beyJ[\w-]{8,}\.[\w-]+\.[\w-]*/;
/** How the keys of GitHub, Stripe, OpenAI, Slack, GitLab, npm, Google and AWS begin. */
const KEY_PREFIXES = [
  "ghp_",
  "gho_",
  "ghu_",
  "ghs_",
  "ghr_",
  "github_pat_",
  "sk_live_",
  "sk_test_",
  "rk_live_",
  "rk_test_",
  "sk-",
  "xox[a-z]-",
  "glpat-",
  "npm_",
  "AIza",
  "AKIA",
];
const TOKEN = new RegExp(String.raw`${JWT.source}|\b(?:${KEY_PREFIXES.join("|")})[\w-]{16,}`, "g");

/** A quotation mark has a backslash before it when JSON is quoted inside JSON. */
const QUOTE = String.raw`\\?["']`;
const LABEL = String.raw`(?<label>(?:${SECRET_WORD})\\?["']?\s?[:=]\s?)`;
/** The closing quotation mark is missing if the text was cut short. */
const QUOTED_VALUE = String.raw`(?<quote>${QUOTE}).*?(?:\k<quote>|$)`;
const BARE_VALUE = String.raw`(?:Bearer |Basic )?[^\s,;&}"']+`;
const LABELLED_SECRET = new RegExp(`${LABEL}(?:${QUOTED_VALUE}|${BARE_VALUE})`, "gi");
const BEARER_TOKEN = /\bBearer [\w.~+/=-]{8,}/g;
const CARD = /\b[2-6]\d{3}(?:[ -]?\d){10,15}\b/g;

const USER_AND_PASSWORD = /\/\/[^/?#\s@]*@/g;
const PARAMETER = /([?&#;])([^=?&#;\s]+)=([^?&#\s]+)/g;
/** The encoded forms of `?`, `&`, `=` and `#`. */
const ENCODED_SEPARATOR = /%3F|%26|%3D|%23/gi;
const LONG_BASE64URL = /^[\w-]{32,}(=|%3D)*$/;
/** `encodeURIComponent` throws on these. */
const LONE_SURROGATE = /\p{Cs}/gu;

function passesLuhn(number: string): boolean {
  const digits = [...number.replace(/\D/g, "")].reverse().map(Number);
  let sum = 0;
  for (const [at, digit] of digits.entries()) {
    const value = at % 2 === 1 ? digit * 2 : digit;
    sum += value > 9 ? value - 9 : value;
  }
  return sum % 10 === 0;
}

// A random value is long and mixes both cases with digits, which slugs, UUIDs and hashes of commits do not.
const looksRandom = (value: string) =>
  LONG_BASE64URL.test(value) && /[a-z]/.test(value) && /[A-Z]/.test(value) && /\d/.test(value);

function isNamedAsSecret(spelled: string, value: string): boolean {
  const name = spelled.toLowerCase();
  if (name === "code" || name === "state") return value.length >= MIN_SIGN_IN_CHARS;
  const hasShortWord = name.split(/[-_.]/).some((word) => SHORT_SECRET_WORDS.includes(word));
  return hasShortWord || SECRET_NAME.test(name) || name === "_vercel_share";
}

function hasSecretInside(value: string): boolean {
  // A value can itself be an address, as in `?next=`.
  const inner = value.replace(ENCODED_SEPARATOR, decodeURIComponent);
  return inner !== value && scrubUrl(inner) !== inner;
}

/** The address without a password or secret-looking values, and otherwise spelled as it was. */
export function scrubUrl(url: string): string {
  return url
    .replace(USER_AND_PASSWORD, "//")
    .replace(PARAMETER, (parameter, separator, name, value) => {
      const isSecret = isNamedAsSecret(name, value) || looksRandom(value) || hasSecretInside(value);
      return isSecret ? `${separator}${name}=${HIDDEN}` : parameter;
    })
    .replace(TOKEN, HIDDEN);
}

/** A secret as it is, in a JSON string, in a form's data and in an address. */
function spellingsOf(secret: string): string[] {
  const inJson = JSON.stringify(secret).slice(1, -1);
  const inForm = new URLSearchParams({ value: secret }).toString().slice("value=".length);
  return [secret, inJson, inForm, encodeURIComponent(secret.replace(LONE_SURROGATE, ""))];
}

/** Text without tokens, card numbers, labelled secrets, or any of `secrets`: what the page's private parts hold. */
export function scrubText(text: string, secrets: string[] = []): string {
  let scrubbed = text;
  for (const spelling of secrets.flatMap(spellingsOf)) {
    if (spelling) scrubbed = scrubbed.replaceAll(spelling, HIDDEN);
  }
  return scrubUrl(scrubbed)
    .replace(LABELLED_SECRET, `$<label>$<quote>${HIDDEN}$<quote>`)
    .replace(BEARER_TOKEN, `Bearer ${HIDDEN}`)
    .replace(CARD, (number) => (passesLuhn(number) ? HIDDEN : number));
}
