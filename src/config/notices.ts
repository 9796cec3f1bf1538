import { MapleError } from "../review/error.ts";
import { isLoopbackHost } from "../review/hosts.ts";
import { type Env, missingVariable, variable } from "./variables.ts";

export interface NoticeSettings {
  /** How long a project has to be quiet for a burst to be over. */
  quietMs: number;
  /** Whether a destination may be on a private network. */
  allowsPrivate: boolean;
}

export interface MailSettings {
  from: { name: string; address: string };
  host: string;
  port: number;
  /** `required` and `offered` are STARTTLS. */
  tls: "implicit" | "required" | "offered" | "none";
  auth: { user: string; pass: string } | undefined;
}

/** One plain address, with nothing in it that a header or an SMTP command would read as more. */
export function isMailAddress(text: string): boolean {
  return text.length <= 254 && /^[\w'+-]+(\.[\w'+-]+)*@[a-z\d-]+(\.[a-z\d-]+)*$/i.test(text);
}

function readAllowsPrivate(env: Env): boolean {
  const value = variable(env, "MAPLE_NOTIFY_PRIVATE") ?? "0";
  if (["1", "true", "0", "false"].includes(value)) return value === "1" || value === "true";
  throw new MapleError("bad_variable", {
    problem: `MAPLE_NOTIFY_PRIVATE is ${JSON.stringify(value)}, which is neither 1 nor 0.`,
    fix: "Set it to 1 to let notifications go to a private network, or unset it.",
  });
}

export function readNoticeSettings(env: Env): NoticeSettings {
  const seconds = Number(variable(env, "MAPLE_NOTIFY_QUIET_SECONDS") ?? 5);
  if (!(seconds >= 0.1 && seconds <= 600)) {
    throw new MapleError("bad_variable", {
      problem: "MAPLE_NOTIFY_QUIET_SECONDS is not a number from 0.1 to 600.",
      fix: "Say how many seconds without a change end a burst, or unset it for 5.",
    });
  }
  return { quietMs: seconds * 1000, allowsPrivate: readAllowsPrivate(env) };
}

function readSender(env: Env): MailSettings["from"] {
  const fix = "Write it like: Maple <maple@example.com>";
  const value = variable(env, "MAPLE_MAIL_FROM");
  if (!value) throw missingVariable("MAPLE_MAIL_FROM", { needer: "maple serve with MAPLE_SMTP_URL", fix });
  const [, name = "Maple", address = value] = /^"?([^"<>\p{Cc}]*?)"? *<(.*)>$/u.exec(value) ?? [];
  if (isMailAddress(address)) return { name, address };
  throw new MapleError("bad_mail_from", { problem: "MAPLE_MAIL_FROM is not one email address.", fix });
}

// The refusal never repeats the value, which holds a password.
const badSmtpUrl = () =>
  new MapleError("bad_smtp_url", {
    problem: "MAPLE_SMTP_URL is not the address of a mail server, or it has a path or a query.",
    fix: "Write it like smtps://user:password@smtp.example.com, or with smtp:// for STARTTLS. Percent-encode the user and the password.",
  });

function readAuth({ username, password }: URL): MailSettings["auth"] {
  try {
    return username ? { user: decodeURIComponent(username), pass: decodeURIComponent(password) } : undefined;
  } catch {
    throw badSmtpUrl();
  }
}

function tlsFor({ protocol, hostname, username }: URL): MailSettings["tls"] {
  if (protocol === "smtps:") return "implicit";
  // A relay on this machine seldom has a certificate that anybody vouches for.
  if (isLoopbackHost(hostname)) return "none";
  return username ? "required" : "offered";
}

export function readMailSettings(env: Env): MailSettings | undefined {
  const value = variable(env, "MAPLE_SMTP_URL");
  if (!value) return undefined;
  const url = /^smtps?:\/\//.test(value) && URL.canParse(value) ? new URL(value) : undefined;
  if (!url?.hostname || url.pathname.length > 1 || url.search || url.hash) throw badSmtpUrl();
  const tls = tlsFor(url);
  const port = Number(url.port) || (tls === "implicit" ? 465 : 587);
  return { from: readSender(env), host: url.hostname.replace(/^\[|\]$/g, ""), port, tls, auth: readAuth(url) };
}
