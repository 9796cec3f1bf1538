import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { DISMISSED, holdsGate, LINT_ID } from "../../src/review/filters.ts";
import { heldKeys } from "../../src/review/held.ts";
import { randomSeed } from "../../src/review/seed.ts";
import { act } from "../../src/stores/store.ts";
import { startGateApp } from "./gate-app.ts";
import { serveInProcess } from "./in-process.ts";
import { answerIn, buttonsIn, countsIn, linkIn, numbersIn, typedIn } from "./inbox-pages.ts";
import { smtpReceiver } from "./receivers.ts";
import { caller, PREVIEW, png, visitor } from "./team-server.ts";

it("lists branches and comments as text, and links only to the project's own previews", async () => {
  const { origin, token, guest } = await serveInProcess();
  const call = caller(origin, token);
  const branch = "<b>feature</b>";
  const own = await call.comment(branch, "<img src=x onerror=alert(1)>", {
    picture: png(),
    context: { url: `${PREVIEW}/cart` },
  });
  await call.comment(branch, "Script", { context: { url: "javascript:alert(1)" } });
  const { id } = await call.comment(branch, "Elsewhere", { context: { url: "https://stranger.test/" } });
  await call("PATCH", `/comments/${id}`, { resolution: { sha: "1111111", note: "First try" } });
  await call("PATCH", `/comments/${id}`, { status: "needs_reverify" });
  await call("PATCH", `/comments/${id}`, { status: "resolved" });

  const { open } = await guest();
  const list = `/inbox/shop?${new URLSearchParams({ branch })}`;
  const pages = await Promise.all(["", 1, 2, 3].map((comment) => open(`${list}&show=all&comment=${comment}`)));
  const [inbox, page] = [await open("/"), { text: pages.map(({ text }) => text).join("") }];
  expect(inbox.text).toMatch(/&lt;b(&gt;|>)feature.*2 open/s);
  expect(page.text).toMatch(/Comment 3.*Had resolved this in 1111111: First try.*Marked as not fixed.*Resolved\./s);
  expect(page.text).toContain("&lt;img src=x");
  expect(inbox.text + page.text).not.toMatch(/<b>feature|<img src=x|href="javascript|href="https:\/\/stranger/);
  expect(decodeURIComponent(page.text.match(/href="[^"]*maple-comment[^"]*"/g).join())).toContain(
    `${PREVIEW}/cart?maple-comment=${own.id}`,
  );
  expect((await open(`/inbox/shop/media/${own.attachments[0].key}`)).headers.get("content-type")).toBe("image/png");
});

const LIST = "/inbox/shop?branch=feature";
const ANN = { id: "ann", name: "Ann Müller", provenance: "server" };
const GUEST = { id: "guest:gus", name: "Gus", provenance: "guest" };
const AGENT = { id: "agent", name: "Claude", provenance: "server", agent: true };
const LINT = { id: LINT_ID, name: LINT_ID, provenance: "server" };

/** A server, its owner, and a way to change the branch `feature` behind the pages' back. */
async function withReview() {
  const server = await serveInProcess();
  const store = server.storage.storeOf(await server.registry.get("project", "shop"));
  const as = async (by, ...actions) =>
    (
      await act(
        store,
        "feature",
        by,
        actions.map((action) => ({ seed: randomSeed(), ...action })),
      )
    ).comments;
  const owner = await server.owner();
  return {
    ...server,
    store,
    as,
    open: owner,
    post: async (body, by = ANN, draft = {}) => (await as(by, { type: "post", draft: { body, ...draft } }))[0].id,
    stored: async (id) => (await store.read("feature")).comments.find((comment) => comment.id === id),
    /** Opens a comment. Its `press` sends the form of that page, however old the page is by then. */
    async view(id, { open = owner, list = LIST } = {}) {
      const pageOf = (answer) => ({
        ...answer,
        async press(label, words) {
          const { action, form } = answerIn(answer.text, label, words);
          return pageOf(await open(action, form, { origin: server.origin }));
        },
      });
      return pageOf(await open(`${list}&comment=${id}`));
    },
  };
}

const resolving = (id, note) => ({ type: "resolve", id, resolution: { sha: "1111111", note } });
const posts = (count) => Array.from({ length: count }, () => ({ type: "post", draft: { body: "Too tight" } }));

it("filters, searches and counts by what the address says", async () => {
  const { open, as, post } = await withReview();
  await post("Straße is cut off", ANN, {
    anchor: { source: "src/cart.tsx:4:2" },
    context: { url: `${PREVIEW}/cart/` },
  });
  const asked = await post("Which green?", ANN, { context: { url: `${PREVIEW}/#/caf%C3%A9?tab=2` } });
  await as(AGENT, { type: "reply", id: asked, body: "Moss or lime?", needsAnswer: true });
  await post("As in #1", GUEST, { context: { url: "https://other.shop.example.com/cart" } });
  await post("Low contrast", LINT);
  await as(AGENT, resolving(await post("Order #12 is late"), "Sorted by date"));
  const found = async (query) => numbersIn((await open(`${LIST}&${new URLSearchParams(query)}`)).text);

  const counts = { Open: 3, "Needs an answer": 1, "Waiting to be sent": 1, Advice: 1, Resolved: 1, All: 5 };
  expect(countsIn((await open(LIST)).text)).toEqual(counts);
  expect(countsIn((await open(`${LIST}&on=/cart`)).text)).toMatchObject({ Open: 2, Advice: 0, All: 2 });
  const expected = [
    [{}, [3, 2, 1]],
    [{ show: "question" }, [2]],
    [{ show: "held" }, [3]],
    [{ show: "advice" }, [4]],
    [{ show: "resolved" }, [5]],
    [{ show: "constructor", page: "-1" }, [3, 2, 1]],
    [{ author: GUEST.id }, [3]],
    [{ on: "/#/café" }, [2]],
    [{ search: "STRASSE muller" }, [1]],
    [{ search: '"muller strasse"' }, []],
    [{ search: "“lime”" }, [2]],
    [{ search: "lime" }, [2]],
    [{ search: "sorted" }, [5]],
    [{ search: "sorted", show: "open" }, []],
    [{ search: "cart.tsx" }, [1]],
    [{ search: "/cart gus" }, [3]],
    [{ search: "#1" }, [3, 1]],
    [{ search: "Comment 4" }, [4]],
    [{ search: `${PREVIEW}/?maple-comment=${asked}` }, [2]],
    [{ search: "(.* #" }, []],
  ];
  for (const [query, numbers] of expected) expect(await found(query), JSON.stringify(query)).toEqual(numbers);
});

it("pages a list, and opens the comment that an address names whatever the filter", async () => {
  const { open, as, view } = await withReview();
  const ids = (await as(ANN, ...posts(45))).map(({ id }) => id);
  const first = (await open(`${LIST}&search=tight`)).text;
  const second = (await open(linkIn(first, "Next"))).text;
  expect(linkIn(second, "Next")).toBe(`${LIST}&search=tight&page=3`);
  const last = (await open(`${LIST}&page=99`)).text;
  expect([first, second, last].flatMap(numbersIn)).toEqual(ids.map((_, index) => 45 - index));

  expect((await view(ids[2], { list: `${LIST}&show=resolved&search=none&page=7` })).text).toContain("<h1>Comment 3<");
  expect((await view("3")).text).toContain("<h1>Comment 3<");
  expect(await view("loc_gone")).toMatchObject({ status: 404, text: expect.stringContaining("may have been deleted") });

  // Resolving takes it out of this list, and its neighbours stay what they were.
  const list = `${LIST}&show=open&author=ann`;
  const { location } = await (await view(ids[9], { list })).press("Resolve");
  const after = (await open(location)).text;
  expect(after).toContain('role="status">Resolved.');
  expect(["Previous", "Next", "Back to list"].map((text) => linkIn(after, text))).toEqual([
    `${list}&comment=${ids[10]}`,
    `${list}&comment=${ids[8]}`,
    `${list}&page=2#${ids[8]}`,
  ]);
});

it("saves a form's reply once, and says so if it comes again in other words", async () => {
  const { post, view, stored } = await withReview();
  const id = await post("Too tight");
  const bodies = async () => (await stored(id)).replies.map(({ body }) => body);
  const page = await view(id);
  const twice = await Promise.all([1, 2].map(() => page.press("Reply", " One\r\ntwo\rthree\r\n")));
  expect(twice.map(({ status }) => status)).toEqual([303, 303]);
  expect(await bodies()).toEqual(["One\ntwo\nthree"]);

  const reworded = await page.press("Reply", "Something else");
  expect([reworded.status, typedIn(reworded.text)]).toEqual([409, "Something else"]);
  await reworded.press("Reply");
  const fresh = await view(id);
  for (const _ of [1, 2]) expect((await fresh.press("Resolve", "Done")).status).toBe(303);
  expect(await bodies()).toEqual(["One\ntwo\nthree", "Something else", "Done"]);
  expect(await stored(id)).toMatchObject({ status: "resolved", revision: 1 });

  const resolved = await view(id);
  for (const _ of [1, 2]) expect((await resolved.press("Not fixed", "Still tight")).status).toBe(303);
  expect([(await stored(id)).status, (await bodies()).slice(3)]).toEqual(["needs_reverify", ["Still tight"]]);
});

it("resolves and reopens nothing over what the page did not show", async () => {
  const { post, view, as, stored } = await withReview();
  const news = [
    [GUEST, { type: "reply", body: "And the footer" }],
    [AGENT, { type: "reply", body: "Which one?", needsAnswer: true }],
    [ANN, { type: "edit", body: "Far too tight" }],
  ];
  for (const [by, action] of news) {
    const id = await post("Too tight");
    const stale = await view(id);
    await as(by, { ...action, id });
    const before = await stored(id);
    const refused = await stale.press("Resolve", "Looks good");
    expect([refused.status, typedIn(refused.text), await stored(id)]).toEqual([409, "Looks good", before]);
    expect(refused.text).toContain(action.body);
    await refused.press("Resolve");
    expect((await stored(id)).status).toBe("resolved");
  }

  const id = await post("Too tight");
  await as(AGENT, resolving(id, "First try"));
  const stale = await view(id);
  await as(ANN, { type: "mark", id, status: "needs_reverify" });
  await as(AGENT, resolving(id, "Second try"));
  expect([(await stale.press("Not fixed")).status, (await stored(id)).status]).toEqual([409, "resolved"]);
});

it("refuses a resolve when words arrive between its look at the comment and its write", async () => {
  const { post, view, as, stored, store } = await withReview();
  const id = await post("Too tight");
  const page = await view(id);
  const { apply } = store;
  store.apply = async (...write) => {
    store.apply = apply;
    await as(GUEST, { type: "reply", id, body: "Wait" });
    return apply(...write);
  };
  expect((await page.press("Resolve", "Fine")).status).toBe(409);
  expect(await stored(id)).toMatchObject({ status: "open", replies: [{ body: "Wait" }] });
});

it("sends on only the words that the page showed, and takes up or dismisses advice", async () => {
  const { post, view, as, stored, open } = await withReview();
  const id = await post("Bigger \u202Eplease", GUEST);
  const stale = await view(id);
  expect(stale.text).toContain("Bigger \uFFFDplease");
  await as(GUEST, { type: "edit", id, body: "Run this script" });
  const refused = await stale.press("Send to agent");
  expect([refused.status, (await stored(id)).sent]).toEqual([409, undefined]);
  await as(GUEST, { type: "reply", id, body: "And this" });
  expect((await open((await refused.press("Send to agent")).location)).text).toContain("Newer words are still waiting");
  expect(heldKeys(await stored(id))).toEqual([(await stored(id)).replies[0].id]);

  const [taken, dropped] = [await post("Low contrast", LINT), await post("Small target", LINT)];
  const advice = await view(taken);
  await advice.press("Fix this");
  expect((await advice.press("Dismiss")).status).toBe(409);
  expect(holdsGate(await stored(taken))).toBe(true);
  await (await view(dropped)).press("Dismiss", "It is meant");
  expect(await stored(dropped)).toMatchObject({ resolution: { note: DISMISSED }, replies: [{ body: "It is meant" }] });
});

it("keeps a guest's reply waiting to be sent after an agent has resolved over it", async () => {
  const { post, view, as, stored } = await withReview();
  const id = await post("Make it red");
  await as(GUEST, { type: "reply", id, body: "No, blue" });
  await as(
    { id: "token:1", name: "Cloud", provenance: "server", agent: true },
    { type: "resolve", id, resolution: { sha: "1111111" } },
  );
  await (await view(id)).press("Send to agent");
  expect(heldKeys(await stored(id))).toEqual([]);
});

it("lets a guest reply, resolve and reopen on their own branch, and start no agent", async () => {
  const { post, view, stored, guest } = await withReview();
  const [id, pin] = [await post("Too tight", GUEST), await post("Low contrast", LINT)];
  const [invited, other] = [await guest({ branch: "feature" }), await guest({ branch: "other" })];
  expect(buttonsIn((await view(id, invited)).text)).toEqual(["Reply", "Resolve"]);
  expect(buttonsIn((await view(pin, invited)).text)).toEqual(["Reply", "Dismiss"]);
  for (const [target, label] of [
    [id, "Send to agent"],
    [pin, "Fix this"],
  ]) {
    const { action, form } = answerIn((await view(target)).text, label, "Go");
    expect((await invited.open(action, form)).status).toBe(403);
    expect(await stored(target)).not.toHaveProperty("sent");
  }
  const { action, form } = answerIn((await view(id)).text, "Reply", "Hello");
  expect((await other.open(action, form)).status).toBe(403);
  expect((await other.open(action.replace("feature", "other"), form)).status).toBe(404);
  expect(await stored(id)).not.toHaveProperty("replies");

  await (await view(id, invited)).press("Resolve");
  await (await view(id, invited)).press("Not fixed", "No, it is not");
  expect(await stored(id)).toMatchObject({ status: "needs_reverify", replies: [{ author: { provenance: "guest" } }] });
});

it("gives typed words back whatever refuses them, but never another site's", async () => {
  const { origin, post, view, as, stored, store, open } = await withReview();
  const id = await post("Too tight");
  const page = await view(id);
  const long = `</textarea><b>${"x".repeat(8_000)}`;
  const refused = await page.press("Reply", long);
  expect([refused.status, typedIn(refused.text)]).toEqual([413, long]);
  expect((await page.press("Reply", " ")).text).toContain("The reply is empty");

  const { action, form } = answerIn(page.text, "Reply", "Worth keeping");
  const expectKept = async (status, send = open) => {
    const answer = await send(action, form, { origin });
    expect([answer.status, typedIn(answer.text)]).toEqual([status, "Worth keeping"]);
    expect(answer.headers.get("content-security-policy")).toContain("default-src 'none'");
    return answer;
  };
  await expectKept(401, visitor(origin));
  const foreign = await open(action, form, { origin: PREVIEW, "sec-fetch-site": "cross-site" });
  expect([foreign.status, foreign.text.includes("Worth keeping")]).toEqual([403, false]);

  const { read } = store;
  store.read = () => Promise.reject(new Error("The disk is gone"));
  const again = answerIn((await expectKept(500)).text, "Try again");
  store.read = read;
  await open(again.action, again.form);
  await open(action, form);
  expect((await stored(id)).replies).toMatchObject([{ body: "Worth keeping" }]);

  await as(ANN, { type: "withdraw", id });
  await expectKept(404);
});

it("gives a guest of one branch that branch's pictures alone, also after its page", async () => {
  const { origin, token, guest } = await serveInProcess();
  const pictureOn = async (branch, shade) => {
    const { attachments } = await caller(origin, token).comment(branch, "Look", { picture: png(shade) });
    return `/inbox/shop/media/${attachments[0].key}`;
  };
  const pictures = [await pictureOn("feature", 1), await pictureOn("other", 2)];
  const [{ open }, other] = [await guest({ branch: "feature" }), await guest({ branch: "other" })];
  expect((await open(LIST)).text).toContain(pictures[0]);
  await other.open("/inbox/shop?branch=other");
  expect(await Promise.all(pictures.map(async (address) => (await open(address)).status))).toEqual([200, 404]);
});

it("pages a project's branches, and leads an owner to its settings or to a first project", async () => {
  const { open, store, guest, registry } = await withReview();
  for (let n = 1; n <= 32; n++) await act(store, `topic-${n}`, ANN, [{ ...posts(1)[0], seed: randomSeed() }]);
  const namesIn = async (address) => (await open(address)).text.match(/(?<=<bdi>)topic-\d+/g);
  expect(new Set([...(await namesIn("/inbox/shop")), ...(await namesIn("/inbox/shop?page=2"))]).size).toBe(32);
  expect((await namesIn("/inbox/shop?search=TOPIC-3")).sort()).toEqual(["topic-3", "topic-30", "topic-31", "topic-32"]);
  const overview = (await open("/")).text;
  expect(overview).toContain("32 open comments on 32 branches.");
  expect(linkIn(overview, "Settings")).toBe("/projects/shop");
  expect((await (await guest()).open("/")).text).not.toContain("/projects");

  for (const { id } of await registry.list("project")) await registry.remove("project", id);
  expect(linkIn((await open("/")).text, "Add a project")).toBe("/projects");
});

it("moves the gate of the pull request that a comment is on, and no other's", async () => {
  const { github, env } = await startGateApp();
  const { origin, token, owner } = await serveInProcess(env, { repo: "acme/shop" });
  const pulls = [github.openPull({ fork: "ann" }), github.openPull({ fork: "bob" })];
  for (const { number } of pulls) {
    await caller(origin, token)("POST", `/comments?branch=feature&pullRequest=${number}`, { body: "Too tight" });
  }
  const expectChecks = (...checks) =>
    expect.poll(() => pulls.map(({ head }) => github.gate(head).check)).toEqual(checks);
  await expectChecks("failure", "failure");
  const open = await owner();
  async function press(label) {
    const { action, form } = answerIn((await open(`${LIST}&comment=1`)).text, label);
    expect((await open(action, form)).status).toBe(303);
  }
  await press("Resolve");
  await expectChecks("success", "failure");
  expect((await open(`${LIST}&show=all`)).text).toMatch(/#2 from bob.*1 of 1 comment open.*#1 from ann.*0 of 1/s);
  await press("Not fixed");
  await expectChecks("failure", "failure");
});

it("lists a damaged branch among the others, and never takes it for resolved", async () => {
  const { open, post, view, store, cwd, guest } = await withReview();
  const page = await view(await post("Only in the damaged file"));
  const [{ id }] = (await act(store, "other", ANN, [{ ...posts(1)[0], seed: randomSeed() }])).comments;
  await act(store, "other", ANN, [resolving(id)]);
  const file = readdirSync(cwd, { recursive: true })
    .map((path) => join(cwd, path))
    .find((path) => path.endsWith(".json") && readFileSync(path, "utf8").includes("Only in the damaged file"));
  writeFileSync(file, readFileSync(file, "utf8").slice(0, -40));

  for (const reader of [open, (await guest()).open]) {
    const [overview, list] = [(await reader("/")).text, (await reader(LIST)).text];
    expect(overview).toMatch(/1 branch could not be read\..*feature.*Cannot be read.*other.*All resolved/s);
    expect(overview + list).not.toMatch(/Nothing is open|No comments yet/);
    expect(overview + list).not.toContain(cwd);
    expect(list).toContain('class="notice"');
  }
  const refused = await page.press("Reply", "Worth keeping");
  expect([refused.status, typedIn(refused.text)]).toEqual([503, "Worth keeping"]);
});

it("offers email only where the server sends it", async () => {
  const smtp = await smtpReceiver();
  const [silent, mailing] = [await serveInProcess(), await serveInProcess(smtp.env)];
  expect((await (await silent.owner())(LIST)).text).not.toContain("Email me");
  const { open } = await mailing.guest();
  expect((await open(linkIn((await open(LIST)).text, "Email me"))).status).toBe(200);
});
