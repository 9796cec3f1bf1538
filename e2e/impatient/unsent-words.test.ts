import { expect, it } from "vitest";
import { expectAccessible, REVIEWER, startSite, visit } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";

const newPage = useBrowser();
const PAGE = `<h1 data-maple-key="title" style="margin:60px">Title</h1>`;

async function openThread() {
  const site = await startSite(PAGE);
  const { id } = await site.post({ anchor: { key: "title" } });
  const tab = await visit(await newPage({ permissions: ["clipboard-read", "clipboard-write"] }), site);
  await tab.ui.pin(1).click();
  const box = (name, { root } = tab.ui) => root.getByRole("textbox", { name });
  const expectIn = (name, ui?) => expect.poll(() => box(name, ui).inputValue());
  const replies = async () => (await site.comments())[0].replies?.map(({ body }) => body);
  return { ...tab, id, box, expectIn, replies };
}

async function chooseEdit(ui) {
  await ui.button("More actions").click();
  await ui.button("Edit").click();
}

it("keeps a reply and an edit through Esc, a click on the page, a reload and a deletion elsewhere", async () => {
  const { page, site, ui, id, box, expectIn } = await openThread();
  await chooseEdit(ui);
  await page.keyboard.type(" by far");
  await box("Reply").fill("Half");
  for (const leave of [() => page.keyboard.press("Escape"), () => page.mouse.click(20, 700), () => page.reload()]) {
    await leave();
    await ui.pin(1).click();
    await chooseEdit(ui);
    await expectIn("Edit").toBe("Too small by far");
    await expectIn("Reply").toBe("Half");
  }

  await box("Reply").press("End");
  await site.act(REVIEWER, { type: "withdraw", id });
  await ui.text("This comment was deleted").waitFor();
  await page.keyboard.type(" a thought");
  await expectIn("Reply").toBe("Half a thought");
  await expectIn("Edit").toBe("Too small by far");
  await expectAccessible(page, "a deleted thread");

  await page.reload();
  const panel = await ui.openPanel();
  await panel.getByText("Too small by far").waitFor();
  await ui.button("Copy your reply to comment 1").click();
  await expect.poll(() => page.evaluate("navigator.clipboard.readText()")).toBe("Half a thought");
  await expectAccessible(page, "words whose comment is gone");
  await ui.button("Discard your edit of comment 1").click();
  await panel.getByText("Too small by far").waitFor({ state: "detached" });
});

it("says that an open thread was deleted, and closes it if nothing was typed", async () => {
  const { site, ui, id } = await openThread();
  await ui.dialog("Comment 1").waitFor();
  await site.act(REVIEWER, { type: "withdraw", id });
  await ui.text("Comment 1 was deleted").waitFor();
  await ui.dialog("Comment 1").waitFor({ state: "detached" });
});

it("posts no words twice after a lost answer, whatever is typed before the retry", async () => {
  const { page, site, ui, box, expectIn, replies } = await openThread();
  async function loseAnswer(text, retried) {
    // Nor can the comments be read, so nothing tells the page that the reply has arrived.
    site.fault = async (request) => {
      if (request.method === "POST") await site.route(request);
      return request.url.includes("/comments") ? Response.json({ reason: "No answer." }, { status: 504 }) : undefined;
    };
    await box("Reply").fill(text);
    await page.keyboard.press("Control+Enter");
    await ui.dialog("Comment 1").getByText("No answer.").waitFor();
    await box("Reply").fill(`${retried}x`);
    await page.keyboard.press("Backspace");
    site.fault = ({ method, url }) =>
      method === "GET" && url.includes("/comments") ? new Response("", { status: 504 }) : undefined;
    await page.keyboard.press("Control+Enter");
  }
  await loseAnswer("One", "One");
  await expectIn("Reply").toBe("");
  await loseAnswer("Two.", "Two. Three.");
  await expectIn("Reply").toBe("");
  await loseAnswer("Fuor", "Four");
  await ui.text("Your reply had already arrived").waitFor();
  await expectIn("Reply").toBe("Four");
  expect(await replies()).toEqual(["One", "Two.", "Three.", "Fuor"]);

  site.fault = async (request) => {
    if (request.method !== "POST") return undefined;
    await site.route(request);
    return new Response("", { status: 504 });
  };
  await page.keyboard.press("Control+Enter");
  await expect.poll(replies).toHaveLength(5);
  await page.reload();
  await ui.pin(1).click();
  await expectIn("Reply").toBe("");
});

it("keeps what is typed while a request is slow, shares it between tabs, and tells of a failure after Esc", async () => {
  const { page, site, ui, box, expectIn, replies } = await openThread();
  let answer;
  site.fault = ({ method }) => (method === "GET" ? undefined : new Promise((resolve) => (answer = resolve)));
  async function sendSlowly(meanwhile, response?) {
    answer = undefined;
    await page.keyboard.press("Control+Enter");
    await expect.poll(() => answer).toBeDefined();
    await meanwhile();
    answer(response);
  }
  await chooseEdit(ui);
  await page.keyboard.type(" here");
  await sendSlowly(() => page.keyboard.type(" and there"));
  await expect.poll(site.comments).toMatchObject([{ body: "Too small here" }]);
  await ui.root.getByRole("button", { name: "Save" }).and(page.locator("[aria-busy=false]")).waitFor();
  await expectIn("Edit").toBe("Too small here and there");

  await box("Reply").fill("First.");
  await sendSlowly(() => page.keyboard.type(" Second."));
  await expectIn("Reply").toBe("Second.");
  await ui.button("Send").waitFor();
  await sendSlowly(() => page.keyboard.press("Escape"), Response.json({ reason: "GitHub is down." }, { status: 503 }));
  await ui.text("GitHub is down.").waitFor();
  expect(await replies()).toEqual(["First."]);

  const second = await visit(await page.context().newPage(), site);
  await (await second.ui.openPanel()).getByText("Reply not sent").click();
  await ui.pin(1).click();
  await box("Reply", second.ui).fill("Second. Third.");
  await expectIn("Reply").toBe("Second. Third.");
});
