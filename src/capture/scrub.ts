const HIDDEN = "REDACTED";

const SECRET_WORD =
  "token|secret|passw(?:or)?d|passcode|credential|signature|authorization|cookie|session|bypass|(?:api|access|private)[-_]?key|card[-_]?n(?:umber|o)|cv[cv]";
/** Too short to look for inside a longer name: `author`, `zipcode` and `keyword` are no secrets. */
const SHORT_NAME = /(^|[-_.])(key|auth|sig|sid|jwt|otp|pwd|pass|pin|ticket|nonce)($|[-_.])|^_vercel_share$/i;
const SECRET_NAME = new RegExp(SECRET_WORD, "i");
/** `code` and `state` are a sign-in's when they are long, and a country's when they are short. */
const SIGN_IN = /^(code|state)=.{16}/i;

const TOKEN =
  /\beyJ[\w-]{8,}\.[\w-]+\.[\w-]*|\b(?:gh[pousr]_|github_pat_|[sr]k_(?:live|test)_|sk-|xox[a-z]-|glpat-|npm_|AIza|AKIA)[\w-]{16,}/g;
const LABELLED = new RegExp(
  `((?:${SECRET_WORD})\\\\?["']?\\s?[:=]\\s?)(?:(\\\\?["']).*?(?:\\2|$)|(?:Bearer |Basic )?[^\\s,;&}"']+)`,
  "gi",
);
const CARD = /\b[2-6]\d{3}(?:[ -]?\d){10,15}\b/g;

function passesLuhn(number: string): boolean {
  const digits = [...number.replace(/\D/g, "")].reverse().map(Number);
  return digits.reduce((sum, digit, at) => sum + (at % 2 ? ((digit * 2) % 10) + +(digit > 4) : digit), 0) % 10 === 0;
}

// Long, and mixing both cases with digits, which slugs, UUIDs and hashes of commits do not.
const looksRandom = (value: string) => /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[\w-]{32,}(=|%3D)*$/.test(value);

function hasSecretInside(value: string): boolean {
  // An address inside an address, as in `?next=`.
  const inner = value.replace(/%(3F|26|3D|23)/gi, decodeURIComponent);
  return inner !== value && scrubUrl(inner) !== inner;
}

/** The address without a password or secret-looking values, and otherwise spelled as it was. */
export function scrubUrl(url: string): string {
  return url
    .replace(/(\/\/)[^/?#\s@]*@/g, "$1")
    .replace(/([?&#;])([^=?&#;\s]+)=([^?&#\s]+)/g, (pair, lead, name, value) => {
      const named = SECRET_NAME.test(name) || SHORT_NAME.test(name) || SIGN_IN.test(`${name}=${value}`);
      return named || looksRandom(value) || hasSecretInside(value) ? `${lead}${name}=${HIDDEN}` : pair;
    })
    .replace(TOKEN, HIDDEN);
}

/** Text without tokens, card numbers, labelled secrets, or any of `secrets`: what the page's private parts hold. */
export function scrubText(text: string, secrets: string[] = []): string {
  const spellings = secrets.flatMap((secret) => [
    secret,
    JSON.stringify(secret).slice(1, -1),
    new URLSearchParams({ "": secret }).toString().slice(1),
    encodeURIComponent(secret.replace(/\p{Cs}/gu, "")),
  ]);
  return scrubUrl(spellings.reduce((rest, secret) => (secret ? rest.replaceAll(secret, HIDDEN) : rest), text))
    .replace(LABELLED, `$1$2${HIDDEN}$2`)
    .replace(/\bBearer [\w.~+/=-]{8,}/g, `Bearer ${HIDDEN}`)
    .replace(CARD, (number) => (passesLuhn(number) ? HIDDEN : number));
}
