import { createEmulator } from "emulate";
import { simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";
import { Webhook } from "standardwebhooks";
import { onTestFinished } from "vitest";
import { freePort } from "../../scripts/free-port.js";
import { listen } from "../support/listen.ts";

/** With these variables, a server sends a message a tenth of a second after a change. */
export const PROMPTLY = { MAPLE_NOTIFY_QUIET_SECONDS: "0.1" };

/** The emulator's Slack. `messages()` gives what its channel holds, oldest first. */
export async function slackReceiver() {
  const port = await freePort();
  const emulator = await createEmulator({ service: "slack", port, seed: { tokens: { reader: { login: "admin" } } } });
  onTestFinished(() => emulator.close());
  const origin = `http://127.0.0.1:${port}`;
  return {
    url: `${origin}/services/T000000001/B000000001/X000000001`,
    async messages() {
      const response = await fetch(`${origin}/api/conversations.history`, {
        method: "POST",
        headers: { authorization: "Bearer reader" },
        body: new URLSearchParams({ channel: "C000000001" }),
      });
      return (await response.json()).messages.reverse();
    },
  };
}

/**
 * A webhook's receiver. `requests` has every attempt, and `answer` may be replaced. `messages(secret)` gives the
 * payloads that it accepted, and throws unless the standard's own library verifies each.
 */
export async function webhookReceiver(answer = () => new Response(null, { status: 204 })) {
  const requests = [];
  const origin = await listen(async (request) => {
    const received = { headers: Object.fromEntries(request.headers), body: await request.text(), atMs: Date.now() };
    requests.push(received);
    const response = await receiver.answer(received);
    received.ok = response.ok;
    return response;
  });
  const messages = (secret) =>
    requests.filter(({ ok }) => ok).map(({ body, headers }) => new Webhook(secret).verify(body, headers));
  const events = (secret) => messages(secret).flatMap(({ data }) => data.events);
  const receiver = { url: `${origin}/hooks/a-path-that-is-a-secret-too`, requests, answer, messages, events };
  return receiver;
}

/** An SMTP server that wants a password. Give `env` to the team server. `mails` are as mailparser reads them. */
export async function smtpReceiver(options = {}) {
  const mails = [];
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth: ({ username, password }, _session, done) =>
      username === "maple" && password === "p@ss word" ? done(null, { user: username }) : done(new Error("Wrong")),
    async onData(stream, { envelope }, done) {
      const recipients = envelope.rcptTo.map(({ address }) => address);
      mails.push({ ...(await simpleParser(stream)), recipients });
      done();
    },
    ...options,
  }).on("error", () => {});
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => new Promise((resolve) => server.close(resolve)));
  const { port } = server.server.address();
  return {
    port,
    env: { MAPLE_SMTP_URL: `smtp://maple:p%40ss%20word@127.0.0.1:${port}`, MAPLE_MAIL_FROM: "Maple <maple@shop.test>" },
    mails,
    mailsTo: (address) => mails.filter(({ recipients }) => recipients.includes(address)),
  };
}

/** The link in a mail that confirms its address. */
export const confirmLinkIn = ({ text }) => /\S+\/email\/confirm\S+/.exec(text)[0];
