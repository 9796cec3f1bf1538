import { mask, maskWhere } from "./mask.ts";

// No pattern may take more than linear time, since a page's text and its logs can be of any length. So each one that
// reads a long run either begins only at the run's start, or cannot fail once it has begun.

const UNMISTAKABLE = [
  // A private key, which may have been cut short.
  /-----BEGIN[A-Z ]{0,20}PRIVATE.*?(-----END[A-Z ]*-----|$)/gs,
  // A JSON Web Token.
  /\beyJ[\w.-]{12,}/g,
  // The keys of GitHub, Stripe, Slack, GitLab, Google, AWS, OpenAI and npm.
  /\b(gh[pousr]_|github_pat_|[sr]k_(live|test)_|whsec_|xox[a-z]-|glpat-|AIza|AKIA)[\w-]{8,}|\b(sk-|npm_)(?=[\w-]{0,30}[A-Z\d])[\w-]{16,}/g,
  // The user and password of an address or a connection string.
  /(?<=\/\/)[^\s/?#"]+(?=@)/g,
  // A social security number.
  /\b\d{3}-\d\d-\d{4}\b/g,
];
const CARD = /(?<![\w.])(2[2-7]|[3-6]\d)\d\d([ +-]?\d){10,15}\b/g;
const SCHEME_AND_VALUE = /(?<=\b(Bearer|Basic) )[\w.~+/=-]+/gi;
/** Base64 has slashes, so it is looked for only where no path can be. */
const BASE64 = /(?<![\w.:/+-])\w[\w+/]{39,}=*/g;
/** A long run, with the extension that makes it a file's name. */
const RUN = /[\w-]{24,}(\.[a-z]\w{1,4}\b)?/g;
const ASSET = /\.(m?[jt]sx?|css|vue|png|jpe?g|svg|webp|woff2?)\b/;
const WORD_IN_RUN = /[A-Za-z][a-z]{3,}|[\W_]/g;
/** A word or several in camel case, a capitalised one, or a small number. */
const PLAIN_PART = /^([A-Z]?[a-z]{1,15}([A-Z][a-z]{2,15})*\d?|[A-Z]{1,5}|\d{0,4})$/;
const COMMIT = /^[\da-f]{40}$/;

function passesLuhn(number: string): boolean {
  const digits = [...number.replace(/\D/g, "")].reverse().map(Number);
  let sum = 0;
  for (const [at, digit] of digits.entries()) {
    const value = at % 2 === 1 ? digit * 2 : digit;
    sum += value > 9 ? value - 9 : value;
  }
  return sum % 10 === 0;
}

/** Whether a long run is random, which slugs, class names, UUIDs and the hashes of commits and assets are not. */
function looksRandom(run: string): boolean {
  if (ASSET.test(run) || COMMIT.test(run)) return false;
  const noise = run.replace(WORD_IN_RUN, "");
  const mixesCases = /[a-z][A-Z]|[A-Z]\d*[a-z]/.test(noise) && noise.length > 13 && noise.length > run.length * 0.4;
  // Hexadecimal and base 32 have only one case, so they have to be longer, and unbroken.
  return mixesCases || (/[a-z\d]{32}/i.test(run) && /\d[a-z]+\d/i.test(run));
}

/** Whether a value is more than words and small numbers. That makes it a secret where something beside it says so. */
export const isCodeLike = (value: string) =>
  value.length > 5 && !ASSET.test(value) && !value.split(/[\W_]/).every((part) => PLAIN_PART.test(part));

/** Masks what is a secret by its shape alone. */
export function maskShapes(text: string): string {
  let masked = text;
  for (const pattern of UNMISTAKABLE) masked = masked.replace(pattern, mask);
  masked = maskWhere(masked, SCHEME_AND_VALUE, isCodeLike);
  masked = maskWhere(masked, BASE64, looksRandom);
  masked = maskWhere(masked, RUN, looksRandom);
  return maskWhere(masked, CARD, passesLuhn);
}
