import { beforeAll, describe, expect, it } from "vitest";
import { launchBrowser } from "../../scripts/browser.js";
import { anchorScript } from "./script.js";

let page;
beforeAll(async () => {
  const browser = await launchBrowser();
  page = await browser.newPage();
  await page.evaluate(await anchorScript());
  await page.evaluate(() => maple.watchFields());
  return () => browser.close();
});

const USERS = [
  ["ada.king45", "Ada King", "ada_king@example.com", "Admin"],
  ["grace.h7", "Grace Hopper", "hopper@example.com", "Cashier"],
  ["alan.kay", "Alan Kay", "akay@example.com", "Admin"],
  ["alan.kay2", "Edsger Dijkstra", "ewd@example.com", "Cashier"],
];
const [ADA, GRACE, ALAN, EDSGER] = USERS;
const row = (user) => `<tr id="${user[0]}">${user.map((text) => `<td><div>${text}</div></td>`).join("")}</tr>`;
const list = (users = USERS) =>
  `<nav><a>Home</a><a>Help</a></nav><h1>Users</h1><p>Manage your team</p><table>${users.map(row).join("")}</table>`;
const field = (label, value, more = "") => `<div><label>${label}</label><input value="${value}" ${more}></div>`;
const edit = ([username, name, email], more) =>
  `<div role="dialog"><h2>Edit User</h2><form>${field("First Name", name.split(" ")[0], more)}
  ${field("Username", username, more)}${field("Email", email, more)}</form><button>Save changes</button></div>`;
const confirm = (sentence) =>
  `<div role="alertdialog"><h2>Delete User</h2><p>${sentence}</p><button>Cancel</button><button>Delete</button></div>`;
const remove = ([username]) => confirm(`Are you sure you want to delete <span>${username}</span>?`);
const removePlain = ([username]) => confirm(`Are you sure you want to delete ${username}?`);

const show = (html) => page.locator("body").evaluate((body, html) => body.setHTMLUnsafe(html), html);
const describeAt = (selector, blurred = []) =>
  page.evaluate(
    ([selector, blurred]) =>
      JSON.parse(JSON.stringify(maple.forgetWords(maple.describeElement(document.querySelector(selector)), blurred))),
    [selector, blurred],
  );
const locate = (anchor) =>
  page.evaluate((anchor) => {
    const found = maple.locateAnchor(anchor, document);
    return found && { text: found.element.textContent, isSure: found.confidence >= maple.DOUBTFUL_BELOW };
  }, anchor);
async function locateOn(html, anchor) {
  await show(html);
  return locate(anchor);
}
const EMAIL_LABEL = "form div:last-child label";

describe("a dialog with the same title for every record", () => {
  it.each([
    ["a filled form", edit, EMAIL_LABEL],
    ["a name in bold", remove, "[role] p"],
    ["a name in a sentence", removePlain, "[role] p"],
    ["a button under the name", removePlain, "[role] button"],
  ])("has a pin only for its own record: %s", async (_, dialog, selector) => {
    await show(list() + dialog(ALAN));
    const anchor = await describeAt(selector);
    expect(await locateOn(list(USERS.toReversed()) + dialog(ALAN), anchor)).not.toBeNull();
    for (const other of [ADA, GRACE, EDSGER]) expect(await locateOn(list() + dialog(other), anchor)).toBeNull();
    expect(await locateOn(list([GRACE]) + dialog(GRACE), anchor)).toBeNull();
  });

  it("tells records apart by a list of cards", async () => {
    const cards = USERS.map(([username, name]) => `<div class="card"><b>${name}</b><i>${username}</i></div>`).join("");
    await show(cards + remove(ADA));
    const anchor = await describeAt("[role] p");
    expect(await locate(anchor)).not.toBeNull();
    expect(await locateOn(cards + remove(GRACE), anchor)).toBeNull();
  });

  it("does not take a count for the number of a row", async () => {
    const numbered = list(USERS.map((user, at) => [`${at + 1}`, ...user]));
    await show(numbered + confirm("Delete 2 users?"));
    expect(await locateOn(numbered + confirm("Delete 3 users?"), await describeAt("[role] button"))).not.toBeNull();
  });

  it("keeps the pin when a field is edited or saved", async () => {
    await show(list() + edit(ADA));
    const anchor = await describeAt(EMAIL_LABEL);
    await page.locator("input").last().fill(GRACE[2]);
    expect(await locate(anchor)).toMatchObject({ text: "Email" });
    const saved = ADA.with(2, "countess@lovelace.org");
    expect(await locateOn(list(USERS.with(0, saved)) + edit(saved), anchor)).toMatchObject({ text: "Email" });
  });

  it.each(["Really delete <span>ada.king45</span>?", "Are you sure you want to delete Ada King?"])(
    "keeps the pin on a sentence that became %s",
    async (sentence) => {
      await show(list() + remove(ADA));
      expect(await locateOn(list() + confirm(sentence), await describeAt("[role] p"))).not.toBeNull();
    },
  );

  it.each(["", "data-maple-private", 'type="password"'])(
    "stores nothing of a typed or hidden value %s",
    async (more) => {
      await show(list() + edit(more ? ADA : ["", "", ""], more));
      if (!more) await page.locator("input").last().fill(ADA[2]);
      expect((await describeAt(EMAIL_LABEL)).fingerprint.row).toBe("");
    },
  );

  it("stores no blurred word of the row, and still tells the records apart", async () => {
    await show(list() + edit(GRACE));
    const anchor = await describeAt(EMAIL_LABEL, [GRACE[2]]);
    const token = await page.evaluate(() => maple.hash("hopper").toString(36).padStart(4, "0"));
    expect((await describeAt(EMAIL_LABEL)).fingerprint.row).toContain(token);
    expect(JSON.stringify(anchor)).not.toContain(token);
    expect(await locate(anchor)).not.toBeNull();
    expect(await locateOn(list() + edit(ADA), anchor)).toBeNull();
  });
});

describe("a cell whose words were blurred", () => {
  async function blurEmail(words) {
    await show(list().replaceAll(/ id="[^"]*"/g, ""));
    const { quote, ...anchor } = await describeAt("tr:first-child td:nth-child(3) div", words);
    return anchor;
  }

  it("is on its own row, or hidden", async () => {
    const anchor = await blurEmail([ADA[2]]);
    expect(anchor.fingerprint).toBeUndefined();
    expect(anchor.rowWords).toEqual([await page.evaluate(() => maple.hash("king45"))]);
    for (const users of [USERS, USERS.toReversed(), [ADA]]) {
      expect(await locateOn(list(users), anchor)).toEqual({ text: ADA[2], isSure: true });
    }
    for (const users of [[ALAN], USERS.slice(1)]) expect(await locateOn(list(users), anchor)).toBeNull();
  });

  it("is hidden when nothing else tells its row", async () => {
    expect(await locateOn(list([ALAN]), await blurEmail(ADA.slice(0, 3)))).toBeNull();
  });
});
