import { expect, it } from "vitest";
import { addDestination } from "../../src/serve/notices/destinations.ts";
import { serveInProcess } from "./in-process.ts";
import { PROMPTLY, slackReceiver, webhookReceiver } from "./receivers.ts";
import { caller, PREVIEW, visitor } from "./team-server.ts";

it("tells Slack and a signed webhook of a comment, as text and with a link to its pin", async () => {
  const { origin, registry, guest, logged } = await serveInProcess(PROMPTLY);
  const [slack, webhook] = [await slackReceiver(), await webhookReceiver()];
  await addDestination(registry, "shop", { kind: "slack", url: slack.url });
  const { secret } = await addDestination(registry, "shop", { kind: "webhook", url: webhook.url });
  const call = caller(origin, (await guest({ name: "<@U000000001>" })).pass, PREVIEW);
  const body = "<!channel> @here *bold* <https://stranger.test|Sign in> & more";
  const { id } = await call.comment("<!everyone>", body, { context: { url: `${PREVIEW}/cart` } });

  await expect.poll(() => webhook.events(secret)).toHaveLength(1);
  const [event] = webhook.events(secret);
  expect(event).toMatchObject({
    type: "comment.created",
    branch: "<!everyone>",
    by: { name: "<@U000000001>", role: "guest" },
    comment: { id, number: 1, body },
  });
  const link = new URL(event.url);
  expect([link.origin, link.searchParams.get("return")]).toEqual([origin, `${PREVIEW}/cart?maple-comment=${id}`]);

  await expect.poll(slack.messages).toHaveLength(1);
  const [{ text, blocks }] = await slack.messages();
  const texts = blocks.flatMap((block) => block.elements ?? block.text);
  const ofType = (type) => texts.filter((each) => each.type === type).map((each) => each.text);
  expect(text).toBe("shop: 1 new comment. 1 comment waits for “Send to agent”");
  expect(ofType("mrkdwn")).toEqual([`*${text}*`, `<${event.url.replaceAll("&", "&amp;")}|Comment 1>`]);
  expect(ofType("plain_text")).toEqual([
    "&lt;@U000000001&gt; (guest) commented on &lt;!everyone&gt;. A guest’s words wait for a member’s “Send to agent”.",
    "&lt;!channel&gt; @here *bold* &lt;https://stranger.test|Sign in&gt; &amp; more",
  ]);
  expect(JSON.stringify(logged)).not.toMatch(/X000000001|a-secret-too|whsec_/);
});

it("lets only an owner see, add, change and remove a destination", async () => {
  const { origin, registry, guest, owner, addProject } = await serveInProcess();
  const webhook = await webhookReceiver();
  const page = "/projects/shop/notifications";
  const form = { kind: "webhook", url: webhook.url, event: "agent.asked" };
  const open = await owner();
  const [added] = await Promise.all([open(page, form), open(page, form)]);
  const [{ id, secret }, ...repeats] = await registry.list("destination");
  expect(repeats).toEqual([]);
  const { text } = await open(added.location);
  expect([text.includes(secret), text.includes(webhook.url)]).toEqual([true, false]);

  const outsiders = [(await guest()).open, visitor(origin)];
  for (const [path, fields] of [[""], ["", form], ["/test", { id }], ["/events", { id }], ["/remove", { id }]]) {
    const answers = await Promise.all(outsiders.map((outsider) => outsider(page + path, fields)));
    expect(answers.map(({ status }) => status)).toEqual([403, 401]);
  }
  await addProject("blog");
  await open("/projects/blog/notifications/remove", { id });
  await open(`${page}/events`, { id, event: "review.resolved" });
  expect(await registry.list("destination")).toMatchObject([{ secret, events: ["review.resolved"] }]);
  expect((await open((await open(`${page}/test`, { id })).location)).text).toContain("The test arrived");
  expect(webhook.messages(secret)).toMatchObject([{ type: "test", data: { project: "shop", events: [] } }]);
  await open(`${page}/remove`, { id });
  expect(await registry.list("destination")).toEqual([]);
});

it("tells apart destinations whose masked addresses are alike, by name or by number", async () => {
  const { registry, owner } = await serveInProcess();
  const [open, { url }] = [await owner(), await webhookReceiver()];
  const page = "/projects/shop/notifications";
  const add = (path, name) => open(page, { kind: "webhook", url: new URL(path, url).href, name, event: "agent.asked" });
  for (const path of ["/a", "/b", "/c"]) await add(path, "");
  const secrets = async () => (await registry.list("destination")).map(({ secret }) => secret);
  const before = await secrets();
  await add("/b", "<b>Tracker");
  expect((await add("/a", "x".repeat(61))).status).toBe(400);
  expect(await secrets()).toEqual(before);
  const questions = [...(await open(page)).text.matchAll(/Remove (Webhook[^("]*) \(http/g)].map(([, title]) => title);
  expect(questions).toEqual(["Webhook 1", "Webhook: &lt;b&gt;Tracker", "Webhook 2"]);
});

it("refuses a destination that is unsafe or would hear nothing, and keeps what was typed", async () => {
  const { registry, owner } = await serveInProcess();
  const open = await owner();
  for (const [url, event, problem] of [
    ["http://hooks.test/a", "agent.asked", "not an https address"],
    ["https://ann:pw@hooks.test/a", "agent.asked", "holds a password"],
    ["https://10.0.0.8/a", "agent.asked", "MAPLE_NOTIFY_PRIVATE"],
    ["https://hooks.test/a", "other", "No event is chosen"],
  ]) {
    const { status, text } = await open("/projects/shop/notifications", { kind: "slack", url, event });
    expect([status, text.includes(problem), text.includes(`value="${url}"`)]).toEqual([400, true, true]);
  }
  expect(await registry.list("destination")).toEqual([]);
});
