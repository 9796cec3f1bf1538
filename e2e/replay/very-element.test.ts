import { describe, expect, it } from "vitest";
import { startApp, useReplayer } from "./replayer.ts";

const { record, view } = useReplayer();

const SUBJECT = `<p id="subject">Touched:</p><script>const note = (what) => subject.append(" " + what)</script>`;
const touched = ({ seen }) => seen.text.replace("Touched:", "").trim();
const asLastRelease = (context) => ({ ...context, steps: context.steps.map(({ identity: _, ...step }) => step) });

const LAYOUTS = {
  table: (rows) =>
    `<table>${rows.map(([name, control]) => `<tr><td>In stock<td>${name}<td>${control}`).join("")}</table>`,
  cards: (rows) =>
    `<div>${rows.map(([name, control]) => `<div class="card"><b>${name}</b><div><a href="#">Edit</a>${control}</div></div>`).join("")}</div>`,
};
const list = (layout, names, control) => SUBJECT + LAYOUTS[layout](names.map((name) => [name, control(name)]));
const button = (name) => `<button onclick="note('${name}')">Delete</button>`;
const ICON = (path) => `<svg width="16" height="16"><path d="${path}"/></svg>`;

describe("a step in a list", () => {
  it.each([
    ["click", "table", button, (page) => page.locator("button").nth(1).click()],
    ["click", "cards", button, (page) => page.locator("button").nth(1).click()],
    [
      "icon",
      "table",
      (name) =>
        `<button onclick="note('wrong')">${ICON("M0 0h9")}</button><button onclick="note('${name}')">${ICON("M0 0v9")}</button>`,
      (page) => page.locator("button").nth(3).click(),
    ],
    [
      "check",
      "table",
      (name) => `<input type="checkbox" onchange="note('${name}')">`,
      (page) => page.locator("input").nth(1).check(),
    ],
    [
      "select",
      "cards",
      (name) => `<select onchange="note('${name}')"><option>S<option>L</select>`,
      (page) => page.locator("select").nth(1).press("ArrowDown"),
    ],
    [
      "type",
      "table",
      (name) => `<input name="count" oninput="note('${name}')">`,
      (page) => page.locator("input").nth(1).pressSequentially("2"),
    ],
    ["Enter", "cards", button, (page) => page.locator("button").nth(1).press("Enter")],
  ])("follows its row, and touches no other once that is gone: %s in %s", async (_, layout, control, act) => {
    const app = await startApp(list(layout, ["Aloe", "Fern", "Moss"], control));
    const context = await record(app.url, act);
    app.body = list(layout, ["Fern XL", "Moss", "Ivy", "Fern"], control);
    const moved = await view(context);
    expect([touched(moved), moved.failedStep]).toEqual(["Fern", undefined]);

    app.body = list(layout, layout === "table" ? ["Aloe", "Fern XL"] : ["Moss"], control);
    const gone = await view(context);
    expect([touched(gone), gone.failedStep.problem]).toEqual([
      "",
      expect.stringContaining('row or card ("Fern") is gone'),
    ]);
  });

  it("is recorded before the app gives the row's elements to the next record", async () => {
    const reusing = (names) => `${SUBJECT}<ul></ul><script>
      const names = ${JSON.stringify(names)};
      const ul = document.querySelector("ul");
      ul.innerHTML = "<li><label><input type=checkbox><span></span></label></li>".repeat(names.length);
      const draw = () => [...ul.children].forEach((li, at) => names[at] ? (li.querySelector("span").textContent = names[at]) : li.remove());
      ul.querySelectorAll("input").forEach((box, at) => (box.onclick = () => { note(names.splice(at, 1)); draw(); }));
      draw()</script>`;
    const app = await startApp(reusing(["Aloe", "Fern", "Moss"]));
    const context = await record(app.url, (page) => page.getByText("Fern").click());
    app.body = reusing(["Moss", "Aloe", "Fern"]);
    expect(touched(await view(context))).toBe("Fern");
  });

  it("keeps private, hidden, typed and secret words out, and touches no row that only those told apart", async () => {
    const key = `ghp_${"a1".repeat(18)}`;
    const rows = (names) =>
      `${SUBJECT}<ul>${names
        .map(
          (name) => `<li>Patient <b data-maple-private>${name}</b><i hidden>hidden-${name}</i>
      <span contenteditable>typed-${name}</span><code>${key}${name}</code>
      <a href="/open?token=${name}" onclick="event.preventDefault(); note('row')">Open</a>`,
        )
        .join("")}</ul>`;
    const app = await startApp(rows(["Ada", "Bob"]));
    const context = await record(app.url, (page) => page.locator("a").first().click());
    expect(JSON.stringify(context.steps)).not.toMatch(/Ada|Bob|ghp_/);
    app.body = rows(["Bob"]);
    const replayed = await view(context);
    expect([touched(replayed), replayed.failedStep.number]).toEqual(["", 1]);
  });

  it("touches no card that has taken the place of the only one", async () => {
    const card = (name) => `${SUBJECT}<div><h2>${name}</h2><button onclick="note('${name}')">Approve</button></div>`;
    const app = await startApp(card("Fern"));
    const context = await record(app.url, (page) => page.click("button"));
    expect(touched(await view(context))).toBe("Fern");
    app.body = card("Moss");
    expect(touched(await view(context))).toBe("");
  });
});

describe("a step that the last release stored", () => {
  it.each([
    ["table", ["Fern", "Moss"], /look-alikes/],
    ["table", ["Moss"], /may be gone/],
    ["cards", ["Moss"], /may be gone/],
  ])("touches no look-alike in %s of %j", async (layout, left, problem) => {
    const app = await startApp(list(layout, ["Aloe", "Fern", "Moss"], button));
    const context = asLastRelease(await record(app.url, (page) => page.locator("button").first().click()));
    app.body = list(layout, left, button);
    const replayed = await view(context);
    expect([touched(replayed), replayed.failedStep.problem]).toEqual(["", expect.stringMatching(problem)]);
  });
});

const app = ({ line, style, filters, more, field }) => {
  const at = (offset) => `data-maple-src="app.tsx:${line + offset}:1"`;
  return `${SUBJECT}
  <div role="tablist">${["Open", "Closed"].map((tab) => `<button role="tab" class="${style}" ${at(1)} onclick="note('${tab}')">${tab} <b>${line}</b></button>`).join("")}</div>
  <header><button ${at(2)}>${ICON("M0 0h9")}</button><button ${at(3)} onclick="note('icon')">${ICON("M0 0v9")}</button></header>
  <aside><button class="${style}" ${at(4)} onclick="note('filters')">${filters}</button></aside>
  <form><div><label>${field} <input name="city" oninput="note(value)"></label></div><div><label>Street <input name="street"></label></div></form>
  <table>${["Aloe", "Fern"].map((name) => `<tr><td>${name}<td>${line} minutes ago<td><button class="${style}" ${at(5)} onclick="openMenu('${name}')">${more}</button>`).join("")}</table>
  <script>function openMenu(name) {
    document.body.insertAdjacentHTML("beforeend", '<div role="menu"><div role="menuitem">Rename</div><div role="menuitem">Details</div></div>');
    document.body.lastChild.onclick = ({ target }) => note(target.textContent + " " + name);
  }</script>`;
};
const BEFORE = { line: 10, style: "old", filters: "Filters", more: "More", field: "City" };

async function useApp(page) {
  await page.getByRole("tab", { name: "Closed" }).click();
  await page.locator("header button").last().click();
  await page.getByText("Filters").click();
  await page.locator("[name=city]").pressSequentially("Oslo");
  await page.getByText("More").last().click();
  await page.getByText("Details").click();
}

it("repeats tabs, icons, fields and a row's menu in a portal after a fix moved, restyled or reworded them", async () => {
  const site = await startApp(app(BEFORE));
  const context = await record(site.url, useApp);
  const reworded = { filters: "Narrow down", more: "Options", field: "Town" };
  for (const fix of [{}, { line: 30, style: "new" }, { line: 30, ...reworded }]) {
    site.body = app({ ...BEFORE, ...fix });
    const replayed = await view(context);
    expect([touched(replayed), replayed.failedStep]).toEqual(["Closed icon filters Oslo Details Fern", undefined]);
  }
  site.body = app({ ...BEFORE, line: 30, style: "new" });
  const old = await view(asLastRelease(context));
  expect([touched(old), old.failedStep.step]).toEqual(["Closed icon filters Oslo", 'click "More"']);
});

it("takes no bar, form or row of icons for a list of records", async () => {
  const page = (title, caption, line) => `${SUBJECT}
    <div class="flex"><h1>${title}</h1><button aria-label="Menu" onclick="note('menu')">${ICON("M0 0h9")}</button></div>
    <div class="flex"><h2>Latest</h2><button aria-label="Share">${ICON("M0 0v9")}</button></div>
    <form>${["Street", caption].map((name, at) => `<div data-maple-src="a.tsx:${line + at}:1"><label>${name}<input data-maple-src="a.tsx:${line + at}:9" oninput="note(${at})"></label></div>`).join("")}</form>
    <ul>${["Home", "Team"].map((name) => `<li><a href="#" aria-label="${name}" onclick="note('${name}')">${ICON("M0 0h9")}</a><i hidden>${name}</i>`).join("")}</ul>`;
  const site = await startApp(page("Plants", "City", 10));
  const context = await record(site.url, async (reviewed) => {
    await reviewed.getByLabel("Menu").click();
    await reviewed.getByLabel("City").pressSequentially("a");
    await reviewed.getByLabel("Team").click();
  });
  site.body = page("Our plants", "Town", 20);
  const replayed = await view(context);
  expect([touched(replayed), replayed.failedStep]).toEqual(["menu 1 Team", undefined]);
});

it("presses nothing that moves under the pointer, and no control inside the row that was clicked", async () => {
  const row = `<div id="row" style="display:flex;justify-content:center" onclick="note('row')"><button onclick="note('inner')">Delete</button></div>`;
  const jumping = `<div id="list"><button id="open" style="display:block" onclick="note('open')">Open</button></div><script>
    document.querySelector("#open").addEventListener("pointerover", () => list.insertAdjacentHTML("afterbegin",
      '<button style="display:block;width:200px" onpointerdown="note(\\'intruder\\')" onclick="note(\\'intruder\\')">Delete</button>'), { once: true })</script>`;
  const { url } = await startApp(SUBJECT + row + jumping);
  const steps = ["row", "open"].map((id) => ({ action: "click", anchor: { selector: `#${id}` } }));
  expect(touched(await view({ url, steps }))).toBe("row open");
});

it("sends no key to whatever else has the focus", async () => {
  const { url } = await startApp(
    `${SUBJECT}<button autofocus onclick="note('focused')">Delete</button><button id="off" disabled>Go</button>`,
  );
  const press = (selector) => ({ action: "press", value: "Enter", anchor: { selector } });
  expect(touched(await view({ url, steps: [press("#off")] }))).toBe("");
  expect(touched(await view({ url, steps: [press("body")] }))).toBe("");
});

describe("a hover whose element the fix renamed", () => {
  const menu = (
    trigger,
  ) => `<style>nav div { position: relative } ul { display: none; position: absolute; margin: 0 } nav div:hover ul { display: block }</style>
    <nav><div>${trigger}<ul><li id="subject">Ferns</ul></div></nav>`;

  it.each([
    ["is found again", `<a href="#">Plants</a>`, 0],
    ["is passed over if what it reveals can be reached", `<span class="trigger">Plants</span>`, 1],
  ])("%s", async (_, trigger, skipped) => {
    const site = await startApp(menu(`<a href="#">Products</a>`));
    const context = await record(site.url, async (page) => {
      await page.hover("a");
      await page.hover("li");
    });
    site.body = menu(trigger);
    const { seen, failedStep, skippedSteps } = await view(context);
    expect([context.steps.length, failedStep, skippedSteps.length]).toEqual([1, undefined, skipped]);
    expect(seen.box.height).toBeGreaterThan(0);
  });
});

describe("a menu that CSS opens under the pointer", () => {
  const MENU = `<style>li { width: 90px } li ul { display: none; position: absolute; padding: 0 } li:hover > ul { display: block }</style>
    <ul><li><button>Pages</button><ul><li><a id="terms" href="/terms">Terms</a>
    <li><b>More</b><ul><li><a id="subject" href="/prices">Prices</a></ul></ul></ul>`;
  const FILES = { "/terms": '<p id="subject">Terms of sale</p>', "/prices": '<p id="subject">69</p>' };

  it("has its hover recorded, although its list item is not positioned", async () => {
    const { url } = await startApp(MENU, FILES);
    const context = await record(url, async (page) => {
      await page.hover("button");
      await page.hover("#terms");
      await page.evaluate(() => addEventListener("click", (event) => event.preventDefault()));
      await page.click("#terms");
    });
    expect(context.steps.map(({ action, label }) => `${action} ${label}`)).toEqual(["hover Pages", "click Terms"]);
  });

  it("is opened for a step or an element in it, where no hover was recorded", async () => {
    const { url } = await startApp(MENU, FILES);
    const steps = [{ action: "click", anchor: { selector: "#subject" } }];
    const followed = await view({ url: `${url}/prices`, startUrl: url, steps });
    expect([followed.failedStep, followed.seen?.text]).toEqual([undefined, "69"]);
    expect((await view({ url, hovered: true })).seen?.text).toBe("Prices");
  });
});

it("starts again when a reload, as after an edit, undoes the steps", async () => {
  const page = (then) =>
    `<button onclick="subject.hidden = false; ${then}">Open</button><p id="subject" hidden>Basket</p>`;
  const site = await startApp(page("fetch('/edited').then(() => location.reload())"), {
    "/edited"() {
      site.body = page("");
      return new Response("");
    },
  });
  const { seen } = await view({ url: site.url, steps: [{ action: "click", anchor: { selector: "button" } }] });
  expect([site.requests, seen?.text]).toEqual([["GET /edited"], "Basket"]);
});

it("tells two icons of one notice apart, and a reworded button of a row from a toolbar's", async () => {
  const icon = (act) => `<i onclick="${act}"><svg width="20" height="20"><path d="M0 0h20v20H0z"/></svg></i>`;
  const notice = (number, title) =>
    `<div class="notice" id="notice_${number}">${icon("")}<div><h2>${title}</h2>${icon("this.closest('.notice').remove()")}</div></div>`;
  const row = (name, label) =>
    `<tr><td>${name}</td><td><button class="main" onclick="subject.append('${name}')">${label}</button><button>More</button></td></tr>`;
  const page = (label) => `<p id="subject">Editing </p>${notice(1, "Welcome")}${notice(2, "News")}
    <section><div><button class="main">New</button></div><table>${row("Ada", label)}${row("Bo", label)}</table></section>`;
  const app = await startApp(page("Change"));
  const context = await record(app.url, async (tab) => {
    await tab.locator("#notice_1 div path").click();
    await tab.locator("tr:nth-of-type(2) .main").click();
  });
  app.body = page("Edit");
  const { failedStep, seen } = await view(context);
  expect([failedStep, seen.text]).toEqual([undefined, "Editing Bo"]);
});
