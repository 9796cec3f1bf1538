import { expect, it } from "vitest";
import { readServeSettings } from "../../src/config/serve.ts";
import { revokeProject } from "../../src/serve/admin.ts";
import { sendMail } from "../../src/serve/notices/email/smtp.ts";
import { TOPICS } from "../../src/serve/notices/entries.ts";
import { serveInProcess } from "../serve/in-process.ts";
import { AGENT, ANN, ask, post, resolve, writer } from "../serve/notices-suite.ts";
import { confirmLinkIn, PROMPTLY, smtpReceiver } from "../serve/receivers.ts";
import { caller, PREVIEW, startTeamServer, visitor } from "../serve/team-server.ts";

const form = (address) => [["address", address], ...TOPICS.map((topic) => ["event", topic])];
const stopLinkIn = ({ headers }) => headers.get("list").unsubscribe.url;

async function serve(smtpOptions, options) {
  const smtp = await smtpReceiver(smtpOptions);
  const server = await serveInProcess({ ...PROMPTLY, ...smtp.env }, options);
  const write = writer(server.origin, server.token);
  const stranger = visitor(server.origin);

  /** Gives a function for the mails that came after the confirmation. */
  async function subscribe(open, address, query = "") {
    expect((await open(`/inbox/shop/email${query}`, form(address))).status).toBe(303);
    expect((await stranger(confirmLinkIn(smtp.mailsTo(address).at(-1)), {})).text).toContain("Email is on");
    return () => smtp.mailsTo(address).slice(1);
  }
  const witnessed = await subscribe(await server.owner("Witness"), "witness@team.test");
  let count = 0;
  /** Waits until all that has happened so far has been mailed to whoever gets it. */
  async function settle() {
    const body = `Marker ${++count}.`;
    await write("marker", ANN, [post(body)]);
    await expect.poll(() => witnessed().some(({ text }) => text.includes(body))).toBe(true);
    await expect.poll(() => server.registry.list("delivery")).toEqual([]);
  }
  return { ...server, smtp, write, stranger, subscribe, settle };
}

const textOf = (mails) => mails.map(({ text }) => text).join("\n");

it("mails nothing but a confirmation until its button is pressed, and stops at one click", async () => {
  const { smtp, guest, stranger, write, settle } = await serve();
  const { open } = await guest({ name: "Buy pills" });
  const asked = await open("/inbox/shop/email?branch=buy-pills", form("gil@client.test"));
  await open("/inbox/shop/email?branch=buy-pills", form("gil@client.test"));
  expect((await open(asked.location)).text).toContain("A link was sent to gil@client.test");
  const mails = () => smtp.mailsTo("gil@client.test");
  const link = confirmLinkIn(mails()[0]);
  expect(mails()[0].text + mails()[0].html).not.toMatch(/pills/i);
  expect((await stranger(link)).text).toContain("Confirm your address");
  expect((await stranger(link.replace(/.{4}$/, "AAAA"), {})).status).toBe(404);
  expect((await stranger(stopLinkIn(mails()[0]).replace("stop", "confirm"), {})).status).toBe(404);
  await write("buy-pills", ANN, [post("Too early")]);
  await settle();
  expect(mails()).toHaveLength(1);

  await stranger(link, {});
  await write("buy-pills", ANN, [post("In time")]);
  await settle();
  const [, news] = mails();
  expect([news.subject, news.from.text]).toEqual(["shop: 1 new comment", '"Maple" <maple@shop.test>']);
  expect(news.headerLines.map(({ line }) => line)).toContain("List-Unsubscribe-Post: List-Unsubscribe=One-Click");
  const stop = stopLinkIn(news);
  expect([news.text.includes(stop), news.html.includes(stop)]).toEqual([true, true]);
  expect((await stranger(stop)).text).toContain("Stop these emails?");
  expect((await stranger(stop.slice(0, -3), {})).status).toBe(404);
  await write("buy-pills", ANN, [post("After a scanner")]);
  await settle();
  expect(mails()).toHaveLength(3);

  const fromWebmail = { origin: "https://webmail.test", "sec-fetch-site": "cross-site" };
  expect((await stranger(stop, { "List-Unsubscribe": "One-Click" }, fromWebmail)).status).toBe(200);
  expect((await stranger(link, {})).status).toBe(404);
  await write("buy-pills", ANN, [post("Too late")]);
  await settle();
  expect(mails()).toHaveLength(3);
});

it("keeps the mail for what happened while the server had no mail server", async () => {
  const { smtp, cwd, stop } = await serve();
  await stop();
  const without = await serveInProcess(PROMPTLY, { cwd });
  await writer(without.origin, without.token)("cart", ANN, [post("Meanwhile")]);
  await expect
    .poll(() => without.logged.find(({ event }) => event === "notice_not_sent")?.reason)
    .toContain("MAPLE_SMTP_URL");
  await without.stop();
  await serveInProcess({ ...PROMPTLY, ...smtp.env }, { cwd });
  await expect.poll(() => textOf(smtp.mails)).toContain("Meanwhile");
});

it("tells a guest what others did on their branch, as text, until the invitation is revoked", async () => {
  const { origin, registry, guest, subscribe, write, settle } = await serve();
  const branch = "<b>=?utf-8?q?x?=";
  const { id: invitation, open, pass } = await guest({ branch });
  expect((await open("/inbox/shop/email?branch=other", form("gil@client.test"))).status).toBe(403);
  const mails = await subscribe(open, "gil@client.test");
  const { id } = await caller(origin, pass, PREVIEW).comment(branch, "My own");
  await write("other", ANN, [post("Not theirs")]);
  await settle();
  expect(mails()).toEqual([]);

  const agent = { ...AGENT, name: "Eve\r\nBcc: eve@stranger.test" };
  await write(branch, agent, [resolve(id, "Done"), ask(id, '<a href="https://stranger.test">This?</a>\r\n.\r\nQUIT')]);
  await settle();
  const [{ subject, html, text, recipients, headers }] = mails();
  expect(subject).toBe("shop: 1 question from an agent, 1 comment resolved, nothing left open in 1 review");
  expect([recipients, headers.has("bcc")]).toEqual([["gil@client.test"], false]);
  expect(text).toContain('> <a href="https://stranger.test">This?</a> . QUIT');
  expect(html).not.toMatch(/<b>|<a href="https:\/\/stranger/);

  await registry.remove("invitation", invitation);
  await write(branch, ANN, [post("After the end")]);
  await settle();
  expect(mails()).toHaveLength(1);
  expect((await registry.list("subscription")).map(({ address }) => address)).toEqual(["witness@team.test"]);
  await revokeProject(registry, "shop");
  expect(await registry.list("subscription")).toEqual([]);
});

it("pauses the mail of a member whom GitHub has not confirmed for a day, and ends it when they have left", async () => {
  const { registry, owner, subscribe, write, settle } = await serve({}, { repo: "acme/shop" });
  const mails = await subscribe(await owner("Mel"), "mel@team.test", "?branch=cart");
  const session = (await registry.list("session")).find((each) => each.owner.name === "Mel");
  const startMs = Date.now();
  async function newsWhile(hoursAgo, isTrusted, body) {
    const checkedAt = new Date(startMs - hoursAgo * 3_600_000).toISOString();
    const member = { user: { id: "mel", name: "Mel" }, trustedOn: { "acme/shop": isTrusted }, checkedAt, sealed: "" };
    await registry.put("session", { ...session, owner: undefined, member });
    await write("cart", ANN, [post(body)]);
    await settle();
  }
  await newsWhile(25, true, "Withheld");
  await newsWhile(25, true, "Withheld");
  await newsWhile(0, true, "Back");
  await newsWhile(0, false, "Withheld");
  expect(mails().map(({ subject }) => subject)).toEqual(["shop: there is news", "shop: 1 new comment"]);
  expect(textOf(mails())).not.toContain("Withheld");
  expect(await registry.list("subscription")).toHaveLength(1);
});

it("asks for no second confirmation, mails an address once, and lets nobody stop another's", async () => {
  const { smtp, registry, guest, subscribe, write, settle } = await serve();
  const { open } = await guest();
  const mails = await subscribe(open, "gil@client.test", "?branch=cart");
  await open("/inbox/shop/email", form("gil@client.test"));
  expect((await open("/inbox/shop/email?branch=cart", form("gil@client.test"))).text).toContain("every branch already");
  const { id } = (await registry.list("subscription")).find(({ address }) => address === "gil@client.test");
  await (await guest()).open("/inbox/shop/email/stop", { id });
  await write("cart", ANN, [post("Once")]);
  await settle();
  expect(textOf(mails()).match(/Once|Confirm/g)).toEqual(["Once"]);
  await open("/inbox/shop/email/stop", { id });
  const count = smtp.mailsTo("gil@client.test").length;
  await settle();
  expect(smtp.mailsTo("gil@client.test")).toHaveLength(count);
});

it("ends with a sign-out, and says so in the same person's other browser", async () => {
  const { owner, subscribe, settle } = await serve();
  const [laptop, phone] = [await owner("Mel"), await owner("Mel")];
  const mails = await subscribe(laptop, "mel@team.test");
  expect((await phone("/inbox/shop/email")).text).toContain("Email is on");
  await laptop("/sign-out", { sure: "" });
  expect((await phone("/inbox/shop/email")).text).not.toContain("Email is on");
  await settle();
  expect(mails()).toEqual([]);
});

it("gathers what follows a mail closely into the next one", async () => {
  const smtp = await smtpReceiver();
  const { origin, token, registry, owner } = await serveInProcess({ ...smtp.env, MAPLE_NOTIFY_QUIET_SECONDS: "0.5" });
  const open = await owner();
  await open("/inbox/shop/email", form("ann@team.test"));
  await open(confirmLinkIn(smtp.mails[0]), {});
  await writer(origin, token)("cart", ANN, [post("First")]);
  await expect.poll(() => registry.list("outcome")).toHaveLength(1);
  const [{ deliveredAt }] = await registry.list("outcome");
  await writer(origin, token)("cart", ANN, [post("Second")]);
  await expect.poll(() => smtp.mails).toHaveLength(3);
  expect(Date.now() - Date.parse(deliveredAt)).toBeGreaterThanOrEqual(6_000);
});

it("limits confirmations for a mailbox and for a person, and keeps what was typed", async () => {
  const { smtp, guest } = await serve();
  const statuses = [];
  for (const address of ["vic@x.test", "VIC+1@x.test", "v.ic@x.test", "vic+2@x.test"]) {
    statuses.push((await (await guest()).open("/inbox/shop/email", form(address))).status);
  }
  const { open } = await guest();
  const answers = await Promise.all([..."abcdefg"].map((name) => open("/inbox/shop/email", form(`${name}@x.test`))));
  expect(statuses).toEqual([303, 303, 303, 429]);
  expect(answers.map(({ status }) => status).sort()).toEqual([303, 303, 303, 303, 303, 429, 429]);
  expect(answers.find(({ status }) => status === 429).text).toMatch(/Too many confirmations.*value="\w@x.test"/s);
  expect((await open("/inbox/shop/email", form("a@x.test\r\nBcc: b@x.test"))).status).toBe(400);
  expect(smtp.mails).toHaveLength(1 + 3 + 5);
});

it("says when the mail server refuses a confirmation, and tries news again", async () => {
  let responseCode;
  const onRcptTo = (_address, _session, done) => done(responseCode && Object.assign(new Error("No"), { responseCode }));
  const { smtp, registry, guest, write, logged } = await serve({ onRcptTo });
  const { open } = await guest();
  responseCode = 550;
  expect((await open("/inbox/shop/email", form("typo@x.test"))).text).toContain("refused the address (550)");
  responseCode = 451;
  expect((await open("/inbox/shop/email", form("gil@x.test"))).status).toBe(503);
  await write("cart", ANN, [post("Greylisted")]);
  await expect.poll(() => registry.list("outcome")).toMatchObject([{ failure: {} }]);
  responseCode = undefined;
  await expect.poll(() => textOf(smtp.mails)).toContain("Greylisted");
  expect(JSON.stringify(logged)).not.toMatch(/@|ss word/);
});

it.each([
  ["has no TLS", {}],
  ["has a certificate that nobody vouches for", { disabledCommands: [] }],
])("gives no password to a mail server elsewhere that %s", async (_name, options) => {
  const logins = [];
  const smtp = await smtpReceiver({
    ...options,
    onAuth: (login, _session, done) => done(null, { user: logins.push(login) }),
  });
  const { mail } = readServeSettings({ ...smtp.env, MAPLE_SMTP_URL: `smtp://maple:secret@mail.test:${smtp.port}` });
  const parts = { settings: { mail: { ...mail, host: "127.0.0.1" } }, stopped: new AbortController().signal };
  const letter = { id: "1", to: "ann@x.test", subject: "s", text: "t", html: "h", stopUrl: "https://x.test" };
  expect((await sendMail(parts, letter)).reason).toMatch(/ETLS|ESOCKET/);
  expect([logins, smtp.mails]).toEqual([[], []]);
});

it("sends mail from the built command, and has no page for it without a mail server", async () => {
  const smtp = await smtpReceiver();
  const server = await startTeamServer({ env: smtp.env });
  await server.addProject("shop");
  const open = await server.owner();
  await open("/inbox/shop/email", form("ann@team.test"));
  expect(smtp.mails.map(({ subject }) => subject)).toEqual(["Confirm email about shop"]);
  const without = await (await (await serveInProcess()).owner())("/inbox/shop/email");
  expect([without.status, without.text.includes("MAPLE_SMTP_URL")]).toEqual([404, true]);
});
