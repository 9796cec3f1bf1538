import { once } from "node:events";
import { connect } from "node:net";
import pLimit from "p-limit";
import type { MailSettings } from "../../../config/notices.ts";
import { codeOf, type SendFailure, withDeadline } from "../attempt.ts";
import type { NoticeParts } from "../parts.ts";

const TIMEOUT_MS = 30_000;
/** Mail servers refuse a client that opens many connections. */
const fewAtOnce = pLimit(4);

export interface Letter {
  /** The same for each attempt, so that a mailbox which gets it twice shows it once. */
  id: string;
  to: string;
  subject: string;
  text: string;
  html: string;
  stopUrl: string;
}

function failureOf(error: unknown): SendFailure {
  const { responseCode = 0, command } = error as { responseCode?: number; command?: string };
  if (responseCode >= 500 && command === "RCPT TO") {
    return { reason: `The mail server refused the address (${responseCode}).`, isFinal: true };
  }
  const cause = [codeOf(error), responseCode].filter(Boolean).join(" ");
  return { reason: `The mail server did not take the mail (${cause}).` };
}

async function transmit({ from, host, port, tls, auth }: MailSettings, letter: Letter, signal: AbortSignal) {
  const { createTransport } = await import("nodemailer");
  // A socket of our own, since nodemailer has no other way to be cut off.
  const connection = connect({ host, port, signal }).on("error", () => {});
  try {
    await once(connection, "connect");
    const transport = createTransport({
      host,
      port,
      connection,
      auth,
      secure: tls === "implicit",
      requireTLS: tls === "required",
      ignoreTLS: tls === "none",
      disableFileAccess: true,
      disableUrlAccess: true,
    });
    const { id, to, subject, text, html, stopUrl } = letter;
    await transport.sendMail({
      from,
      to: { name: "", address: to },
      subject,
      text,
      html,
      messageId: `<${id}@${from.address.split("@")[1]}>`,
      headers: {
        "List-Unsubscribe": { prepared: true, value: `<${stopUrl}>` },
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
      },
    });
  } finally {
    connection.destroy();
  }
}

export async function sendMail({ settings, stopped }: NoticeParts, letter: Letter): Promise<SendFailure | undefined> {
  const { mail } = settings;
  if (!mail) return { reason: "This server has no MAPLE_SMTP_URL." };
  return fewAtOnce(() => withDeadline(TIMEOUT_MS, stopped, (signal) => transmit(mail, letter, signal))).then(
    () => undefined,
    failureOf,
  );
}
