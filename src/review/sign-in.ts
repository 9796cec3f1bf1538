/** What a sign-in is called on a button or in a heading, in the web's most used languages. */
export const SIGN_IN_WORDS =
  /\b(log|sign)[ -]?(in|on)\b|\bsso\b|connexion|se connecter|anmeld|einloggen|iniciar sesi|inicia sesi|\bentrar\b|\baccedi\b|inloggen|zaloguj|giriş yap|войти|ログイン|サインイン|登录|登入|로그인|تسجيل الدخول/i;

const SIGN_IN_SEGMENT =
  /^((log|sign)[-_]?(in|on)([-_]?(\d+|page|form))?|(wp|user)[-_]login|auth|authenticate|authorize|sso|connexion|anmelden|anmeldung)(\.\w+)?$/i;

/** The part of an address that names its page: the path, and the fragment where that is a route. */
export function pageOf(address: string): string {
  const { pathname, hash } = new URL(address, "http://page.invalid");
  return [pathname, /^#!?(\/[^?&]*)/.exec(hash)?.[1] ?? ""].map((part) => part.replace(/\/$/, "")).join("");
}

/** Whether an address is that of a sign-in page, such as `/users/sign_in` or `/#/login`. */
export function isSignInAddress(address: string | undefined): boolean {
  if (!address || !URL.canParse(address)) return false;
  const page = pageOf(address);
  return SIGN_IN_SEGMENT.test(page.split("/").at(-1) ?? "") || /\/sessions?\/new$|\/(login|sign-?in)\//i.test(page);
}
