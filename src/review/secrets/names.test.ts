import { expect, it } from "vitest";
import { isSecretName } from "./names.ts";

const list = (names: string) => names.trim().split(/\s*[,\n]\s*/);

it.each(
  list(`api_key, apiKey, APIKey, X-API-KEY, clientSecret, client_secret, token, accessToken, csrfmiddlewaretoken
  user[pwd], user.pass, user[password_confirmation], passphrase, otp, otpCode, ssn, pin, PIN (4 digits), Enter your PIN:
  iban, Card number, cardNo, cc-number, cc-exp-month, cc-name, CVV, one-time-code, Verification code, 2FA code, auth
  signing_key, PHPSESSID, session_id, Set-Cookie, X-Amz-Signature, Social Security Number, Recovery phrase
  Passwort, Contraseña, Mot de passe, Senha, Пароль, 密码, パスワード, Kartennummer, Numéro de carte, Número de tarjeta`),
)("takes %s for a secret's name", (name) => {
  expect(isSecretName(name)).toBe(true);
});

it.each(
  list(`author, keyword, keyboard, zip code, Search, Search secrets, Pin to top, shipping, spinner, passenger, compass
  Promo code, Country code, Ticket number, Session title, Token name, token_type, max_tokens, sortKey, Secretary
  cc, Card title, Key results, footprint, Email, username, state, TokenExpiredError, design, Possession`),
)("takes %s for an ordinary name", (name) => {
  expect(isSecretName(name)).toBe(false);
});
