/** Each pattern reads a name as `wordsOf` spells it. These make it a secret's wherever they stand. */
const ANYWHERE =
  /passw|pass ?(code|phrase)|secret(?!ar)|token(?!iz)|credential|authorization|(api|access|private) ?key(?![bw])|\b(pwd|t?otp|jwt)\b/;
const CODES = /(one time|security|verification|recovery|backup|auth\w*|fa|sms|digit) codes?|(seed|recovery) phrase/;
const PAYMENT = /card ?(num|no\b)|credit ?card|cv[cv]|social security|(bank account|routing) num|\b(ssn|iban)\b/;
const TRANSLATED =
  /contraseña|mot de passe|kennwort|wachtwoord|\bsenha|пароль|密码|パスワード|비밀번호|kartennummer|m[eé]ro d. (la )?(cart|tarjeta)|номер карты|卡号|カード番号/;
/** These count only as what the name is about, since "Pin to top", `author` and "Session title" are no secrets. */
const LAST =
  /(\b(key|auth|sig|sid|pass|pw|pin|cookies?|(php|j)?sess(ion)?)|signature|bypass|vercel share)( ?(id|code|number|value|input|header|confirm\w*))?$/;
/** The names that `autocomplete` has for the parts of a card. */
const CARD_PART = /\bcc ?(num|exp|csc|type|(\w+ )?name)/;
/** A name that only speaks of a secret, as `token_type` and `TokenError` do, or of a key to data. */
const HARMLESS =
  /^(search|filter|max) |\b(name|type|count|limit|error|failed|expired|(sort|row|query|tab|project) key)$/;

/** `clientSecret`, `user[pwd]` and "PIN (4 digits)" become "client secret", "user pwd" and "pin". */
const wordsOf = (name: string) =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/(\([^()]*\)|%5[bd]|\P{L})+/gu, " ")
    .trim();

/** Whether a field, a parameter or a property with this name or label holds a secret. */
export function isSecretName(name: string): boolean {
  const words = wordsOf(name);
  if (HARMLESS.test(words)) return CARD_PART.test(words);
  return [ANYWHERE, CODES, PAYMENT, TRANSLATED, LAST, CARD_PART].some((pattern) => pattern.test(words));
}
