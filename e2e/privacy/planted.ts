import { createHash } from "node:crypto";

const DIGITS = "0123456789";
const HEX = `${DIGITS}abcdef`;
const BASE62 = `${DIGITS}abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ`;

/** Gives a function that draws characters, the same ones for the same seed. */
export function drawing(seed) {
  let draws = 0;
  return (length, alphabet = BASE62) => {
    const bytes = createHash("shake256", { outputLength: length }).update(`${seed} ${draws++}`).digest();
    return [...bytes].map((byte) => alphabet[byte % alphabet.length]).join("");
  };
}

function withCheckDigit(digits) {
  const doubled = [...digits].reverse().map((digit, at) => (at % 2 ? Number(digit) : Number(digit) * 2));
  const sum = doubled.reduce((total, value) => total + (value > 9 ? value - 9 : value), 0);
  return `${digits}${(10 - (sum % 10)) % 10}`;
}

/** Secrets that their shape gives away, wherever they are. */
export const SHAPED = {
  jwt: (draw) => `eyJ${draw(17)}.eyJ${draw(20)}.${draw(22)}`,
  githubKey: (draw) => `ghp_${draw(36)}`,
  stripeKey: (draw) => `sk_test_${draw(24)}`,
  random: (draw) => draw(40),
  hex: (draw) => draw(64, HEX),
  card: (draw) => withCheckDigit(`4${draw(14, DIGITS)}`).replace(/\d{4}(?=\d)/g, "$& "),
  ssn: (draw) => `${draw(3, DIGITS)}-${draw(2, DIGITS)}-${draw(4, DIGITS)}`,
};

/** Secrets that only their field or their name gives away. */
export const SHAPELESS = {
  word: (draw) => draw(11, "abcdefghijklmnopqrstuvwxyz"),
  phrase: (draw) => `${draw(5)} ${draw(6)}`,
  marks: (draw) => `${draw(4)}"&\\=${draw(4)}+/${draw(3)}`,
  number: (draw) => draw(9, DIGITS),
};

/** Secrets that the path before them gives away. */
export const PATH_TOKENS = {
  short: (draw) => `${draw(5)}4x7${draw(4)}`,
  uuid: (draw) => [8, 4, 4, 4, 12].map((length) => draw(length, HEX)).join("-"),
  sha1: (draw) => draw(40, HEX),
  django: (draw) => `${draw(6, HEX)}-${draw(32, HEX)}`,
  random: SHAPED.random,
  jwt: SHAPED.jwt,
};

/** In each, the element with `data-in` is typed into, and a button is pressed afterwards. */
export const FIELDS = {
  apiKey: "<input data-in name=api_key>",
  clientSecret: "<input data-in id=clientSecret>",
  token: "<textarea data-in name=token></textarea>",
  otp: "<input data-in name=otp>",
  ssn: "<input data-in name=ssn>",
  nested: "<input data-in name=user[pwd]>",
  wrapped: "<label>Card number <input data-in></label>",
  labelFor: "<label for=a>Mot de passe</label><p>Required</p><input data-in id=a>",
  ariaLabel: "<input data-in aria-label=PIN>",
  labelledBy: "<input data-in aria-labelledby=b><i id=b>IBAN</i>",
  caption: "<b>Recovery code</b><div><input data-in></div>",
  placeholder: "<input data-in placeholder='Your access token'>",
  dotted:
    "<input data-in style=-webkit-text-security:disc><button onclick=previousSibling.style.cssText=''>Show</button>",
  editable: "<div data-in contenteditable aria-label='Client secret'></div>",
  shown: `<input data-in type=password><button onclick="previousSibling.type='text'">Show</button>`,
  removed: `<b>CVV</b><input data-in><button onclick="parentNode.replaceChildren()">Next</button>`,
  reused: `<input data-in name=otp><button onclick="Object.assign(previousSibling,{name:'city',value:''})">Next</button>`,
};

export const ADDRESSES = {
  reset: (token) => `/reset-password/${token}`,
  invite: (token) => `/#/invite/${token}`,
  verify: (token) => `/verify/${token}?from=mail`,
  django: (token) => `/accounts/reset/MQ/${token}/`,
  webhook: (token) => `/api/webhooks/12/${token}`,
  query: (token) => `/home?accessToken=${token}&page=2`,
  fragment: (token) => `/home#id_token=${token}`,
  nested: (token) => `/in?next=${encodeURIComponent(`/confirm/${token}`)}`,
  twiceNested: (token) => `/in?next=${encodeURIComponent(`/on?to=${encodeURIComponent(`/x?key=${token}`)}`)}`,
};

/** The arguments of a `console.error` that names its secret. */
export const LOGS = {
  object: (secret) => ["Refused", { user: "ann", pwd: secret }],
  nested: (secret) => [{ request: { headers: { "X-Api-Key": secret } } }],
  basic: (secret) => [{ auth: `Basic ${secret}` }],
  escaped: (secret) => [{ body: JSON.stringify({ data: JSON.stringify({ clientSecret: secret }) }) }],
  inspected: (secret) => [`{ otp: '${secret}', n: 1 }`],
  pairs: (secret) => [[["authorization", secret]]],
  list: (secret) => [{ tokens: ["first", secret] }],
  form: (secret) => [`POST ${new URLSearchParams({ user: "ann", "user[password]": secret })}`],
  cutShort: (secret) => [JSON.stringify({ ssn: `${secret} and more` }).slice(0, -6)],
  atTheCut: (secret) => ["word ".repeat(75), { pin: secret }],
};

/** Markup that shows a secret, and that a comment is then made on. */
export const DISPLAYS = {
  code: (secret) => `Use <code>${secret}</code> now`,
  split: (secret) => `<span>${secret.slice(0, 9)}</span><b>${secret.slice(9)}</b>`,
  atTheCut: (secret) => `${"word ".repeat(56)}${secret}`,
  labelled: (secret) => `<button aria-label="Copy ${secret}" title="${secret}">Copy</button>`,
  inField: (secret) => `<input value="${secret}">`,
  option: (secret) => `<select><option>${secret}</select>`,
  vector: (secret) => `<svg width=900 height=20><text y=15>${secret}</text></svg>`,
  pseudo: (secret) => `<i data-shown="${secret}"></i>`,
};
