import { beforeAll, expect, it } from "vitest";
import { scriptOf, serve } from "../capture/harness.ts";
import { visit } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";
import { leaksIn, startRecordedSite } from "./stored-bytes.ts";

const newPage = useBrowser();
let script;
beforeAll(async () => {
  script = await scriptOf("src/anchor/private.ts", "judge");
});

const boxes = "<span><input maxlength=1></span>".repeat(5);

it("tells private fields from ordinary ones", async () => {
  const secret = [
    "<input data-it autocomplete=cc-name>",
    "<input data-it name=user[pwd]>",
    "<label>Card number <input data-it id=_r_2_></label>",
    "<input data-it id=a><label for=a>Passwort</label>",
    "<input data-it aria-labelledby=b><i id=b>API key</i>",
    "<div>Security code</div><!-- --><div><div><input data-it></div></div>",
    "SSN: <input data-it>",
    "<input data-it style=-webkit-text-security:disc>",
    `<div><span><input data-it maxlength=1></span>${boxes}</div>`,
    "<x-field data-it label='Client secret'></x-field>",
    "<div data-it contenteditable aria-label=Token></div>",
    "<input data-it name=notes value='4242 4242 4242 4242'>",
  ];
  const ordinary = [
    "<input data-it name=author>",
    "<input data-it name=keyword placeholder=Search>",
    "<label>Zip code <input data-it value=94103></label>",
    "<label>Pin to top <input data-it></label>",
    "<label><input data-it type=checkbox> Show password</label>",
    "<h2>Reset your password</h2><input data-it type=email>",
    "<label>Password <input type=password></label><input data-it name=city>",
    "<p>Forgot your password?</p><label>Email <input data-it></label>",
    "<div><label>Initial <input data-it maxlength=1></label></div>",
    "<input data-it name=slug value=how-to-reset-your-router-in-2024>",
    "<button data-it id=reset-password>Reset</button>",
  ];
  const all = [...secret, ...ordinary];
  const define = `<script>customElements.define("x-field", class extends HTMLElement { value = "" })</script>`;
  const { origin } = await serve({ "/": all.map((html) => `<form>${html}</form>`).join("") + define });
  const page = await newPage();
  await page.goto(origin);
  await page.addScriptTag({ content: script });
  const verdicts = await page.evaluate(() => [...document.querySelectorAll("[data-it]")].map(judge.isPrivate));
  expect(all.filter((_, at) => verdicts[at])).toEqual(secret);
});

const flip = `<input type=password><button onclick="this.previousSibling.type='text'">Show</button>`;
const swap = (replacement) =>
  `<input type=password><button onclick="const old = this.previousSibling; old.replaceWith(${replacement})">Show</button>`;
const newInput = "Object.assign(document.createElement('input'), { value: old.value })";
const newSpan = "Object.assign(document.createElement('span'), { textContent: old.value })";
const inShadow = (html) => `<div><template shadowrootmode=open>${html}</template></div>`;
const fromOutside = `${inShadow("<input type=password>")}<button onclick="this.previousSibling.shadowRoot.firstChild.type='text'">Show</button>`;

it.each([
  ["after typing", flip, "after"],
  ["before typing", flip, "before"],
  ["in a shadow root", inShadow(flip), "before"],
  ["from outside its shadow root", fromOutside, "before"],
  ["in a frame", "<iframe src=/frame></iframe>", "before"],
  ["as a new field, after typing", swap(newInput), "after"],
  ["as a new field, before typing", swap(newInput), "before"],
  ["as text", swap(newSpan), "after"],
  ["by a script, and was filled in by one", "<input type=password>", "script"],
])("keeps a password private that is shown %s", async (_how, html, when) => {
  const pictures = [];
  for (const password of ["plumtreehouse", "winterjackets"]) {
    const body = `<style>* { font: 20px monospace }</style><main style="padding:40px">${html}</main>`;
    const recorded = await startRecordedSite(body, { files: { "/frame": flip } });
    const { page, ui } = await visit(await newPage(), recorded.site);
    const form = html.includes("iframe") ? page.frameLocator("iframe") : page.locator("main");
    if (when === "before") await form.getByText("Show").click();
    if (when === "script") {
      await form.locator("input").evaluate((input, value) => Object.assign(input, { value, type: "text" }), password);
    } else await form.locator("input").pressSequentially(password);
    if (when === "after") await form.getByText("Show").click();
    expect(recorded.site.requests.filter((line) => line.endsWith(".js"))).toEqual(["GET /api/maple/overlay.js"]);
    await page.evaluate((value) => console.error("Refused", value), password);
    await ui.comment(page.locator("main"));
    await ui.pin(1).waitFor();
    expect(leaksIn(recorded.written(), [password])).toEqual([]);
    pictures.push(...recorded.pictures);
  }
  expect(pictures[0].equals(pictures[1])).toBe(true);
});

it("keeps a code that was typed into boxes out of the steps and the logs", async () => {
  const { site, comments } = await startRecordedSite(`<h1>Check</h1><div>${boxes}</div>`);
  const { page, ui } = await visit(await newPage(), site);
  for (const [at, digit] of [..."48291"].entries()) await page.locator("div input").nth(at).fill(digit);
  await page.evaluate(() => console.error("Wrong: 48291"));
  await ui.comment(page.locator("h1"));
  await ui.pin(1).waitFor();
  const [{ context }] = await comments();
  expect([context.steps.map(({ value }) => value), context.consoleErrors]).toEqual([
    Array(5).fill(undefined),
    ["Wrong: REDACTED"],
  ]);
});

it("keeps all of a key out of a selection that covers part of it", async () => {
  const key = "Zk3Jq8vN1xP0aB7cD9eF2gH4iJ6kL5mQ";
  const { site, comments } = await startRecordedSite(`<p>Your new one is ${key} from today</p>`);
  const { page, ui } = await visit(await newPage(), site);
  await page.locator("p").evaluate(({ firstChild }) => getSelection().setBaseAndExtent(firstChild, 9, firstChild, 30));
  await ui.button("Add a comment").click();
  await ui.box.waitFor();
  await ui.send("Fix");
  await ui.pin(1).waitFor();
  expect((await comments())[0].anchor.quote).toMatchObject({ exact: "one is REDACTED", suffix: "REDACTED from today" });
});

it("leaves paths and selectors whole when the password is an ordinary word", async () => {
  const { site, comments } = await startRecordedSite("<input type=password><h1 id=admin>Orders</h1>");
  const { page, ui } = await visit(await newPage(), site, "/admin/orders/1234");
  await page.locator("body > input").fill("admin");
  await ui.comment(page.locator("h1"));
  await ui.pin(1).waitFor();
  expect(await comments()).toMatchObject([
    { anchor: { selector: "#admin" }, context: { url: `${site.url}/admin/orders/1234` } },
  ]);
});

it("gives the same anchor whatever the secret, since a number can be guessed from its hash", async () => {
  const anchors = [];
  for (const [card, pin] of [
    ["4242 4242 4242 4242", "4829"],
    ["5555 5555 5555 4444", "7316"],
  ]) {
    const body = `<input name=pin value=${pin}><p title="${card}" style="font:14px monospace">Card ${card} with ${pin}</p>`;
    const { site, comments } = await startRecordedSite(body);
    const { page, ui } = await visit(await newPage(), site);
    await ui.comment(page.locator("p[title]"));
    await ui.expectPinOn(1, page.locator("p[title]"));
    anchors.push((await comments())[0].anchor);
  }
  expect(anchors[0].fingerprint).toBeDefined();
  expect(anchors[0]).toEqual(anchors[1]);
});
