import { setTimeout } from "node:timers/promises";
import { expect } from "vitest";
import { overlayOf } from "../../overlay/site.ts";
import { complaintsOf } from "../complaints.js";

const OVERLAY_SCRIPT = /\/overlay\.js(\?|$)/;
const NOT_SIGNED_IN = /status of 401 .*\/api\/maple\/(comments|media)/;

/** The dialog comes once, when the first comment on a preview is sent. */
async function sendAndSignIn(page, github) {
  const ui = overlayOf(page);
  await page.keyboard.type("Fix");
  await page.keyboard.press("Control+Enter");
  const code = ui.dialog("Sign in with GitHub").getByText(/^\w{4}-\w{4}$/);
  github.enterDeviceCode(await code.innerText(), "reviewer");
}

/** Leaves the list without items. The overlay comes late here, so a page that does not wait for it gets real data. */
async function emptyTheList(page) {
  const ui = overlayOf(page);
  await page.getByText("Apples").waitFor();
  await ui.openPanel();
  await ui.button("Page states").click();
  await ui.root.getByRole("combobox", { name: "GET /items.json" }).selectOption("empty");
  await page.route(OVERLAY_SCRIPT, (route) => setTimeout(700).then(() => route.continue()), { times: 1 });
  await Promise.all([page.waitForEvent("load"), ui.button("Apply and reload").click()]);
}

/**
 * A reviewer comments on each of a stack's pages, and then on its list in a mocked state. The agent must get each
 * comment's place, and find the last one's element again in a replay.
 */
export async function reviewEveryPage({ stack, app, page, url, agent, github }) {
  const ui = overlayOf(page);
  const complaints = complaintsOf(page);
  let count = 0;

  async function expectPlace({ text, file, tag }) {
    await ui.pick(page.getByText(text, { exact: true }));
    await (github && count === 0 ? sendAndSignIn(page, github) : ui.send("Fix"));
    await ui.pin(++count).waitFor();
    expect(await ui.root.count()).toBe(1);
    const { id } = (await agent.call("list_comments")).json.find(({ number }) => number === count);
    const { json, images } = await agent.call("get_comment_context", { id });
    const { code } = json;
    expect(images, "the screenshot").not.toEqual([]);
    expect(`${code?.path}:${code?.line}`, text).toBe(app.placeOf(file, tag).replace(/:\d+$/, ""));
    return id;
  }

  for (const place of stack.pages) {
    await page.goto(url + place.path, { timeout: 180_000 });
    // A page from a server shows its text before it is hydrated, and only then knows where its components are used.
    if (place.path === stack.list.path) await page.getByText("Apples").waitFor();
    await expectPlace(place);
  }

  await page.goto(url + stack.list.path, { timeout: 180_000 });
  await emptyTheList(page);
  const id = await expectPlace({ ...stack.list, text: "Nothing here" });
  const view = await agent.call("view_comment", { id, baseUrl: url });
  expect(view.json, view.error).toMatchObject({ found: true, text: "Nothing here" });
  const checked = await agent.call("check_page", { url: url + stack.list.path });
  // Some of these apps take a failed call's answer for their list, and crash.
  const crashes = checked.json?.findings.filter(({ rule, when }) => /error|blank/.test(rule) && when !== "error");
  expect(crashes, checked.error).toEqual([]);
  const isExpected = (complaint) => stack.ownComplaints?.test(complaint) || (github && NOT_SIGNED_IN.test(complaint));
  expect(complaints.filter((complaint) => !isExpected(complaint))).toEqual([]);
}
