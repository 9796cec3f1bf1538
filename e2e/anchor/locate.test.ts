import { beforeAll, describe, expect, it } from "vitest";
import { launchBrowser } from "../../scripts/browser.js";
import { anchorScript } from "./script.js";

let page;
beforeAll(async () => {
  const browser = await launchBrowser();
  page = await browser.newPage();
  await page.evaluate(await anchorScript());
  await page.evaluate(() => {
    // The element under test carries this attribute, which fingerprints do not read.
    globalThis.target = (root = document) => {
      for (const element of root.querySelectorAll("*")) {
        const inner = element.shadowRoot ?? element.contentDocument;
        const found = element.hasAttribute("data-state") ? element : inner && target(inner);
        if (found) return found;
      }
    };
  });
  return () => browser.close();
});

async function describeIn(html) {
  await page.setContent(html);
  return JSON.parse(await page.evaluate(() => JSON.stringify(maple.describeElement(target()))));
}

async function locateIn(html, anchor) {
  await page.setContent(html);
  return page.evaluate((anchor) => {
    const found = maple.locateAnchor(anchor, document);
    if (!found) return "none";
    if (found.element !== target()) return `wrong: ${found.element.outerHTML}`;
    return found.confidence < maple.DOUBTFUL_BELOW ? "doubtful" : "sure";
  }, anchor);
}

const across = async (before, after) => locateIn(after, await describeIn(before));
const list = (names, marked, attributes = () => "") =>
  `<h1>Team</h1><ul>${names
    .map(
      (name) =>
        `<li ${attributes(name)}><b>${name}</b><button data-maple-src="a.tsx:9:5" ${name === marked ? "data-state" : ""}>Remove</button></li>`,
    )
    .join("")}</ul><p>End of list</p>`;
const shadow = (html) => `<x-box><template shadowrootmode="open">${html}</template></x-box>`;
const frame = (html) => `<iframe srcdoc="${html.replaceAll('"', "&quot;")}"></iframe>`;

describe("exact rungs", () => {
  it("follows a key through a change of text and place", async () => {
    const before = '<p>a</p><button data-maple-key="pay" data-state>Pay</button>';
    expect(
      await across(before, '<nav><button data-maple-key="pay" data-state>Go</button></nav><button>Pay</button>'),
    ).toBe("sure");
  });

  it("picks the right one of several instances of a source line", async () => {
    expect(await across(list(["Fern", "Ivy", "Moss"], "Ivy"), list(["Moss", "Oak", "Fern", "Ivy"], "Ivy"))).toBe(
      "sure",
    );
  });

  it.each([
    ["with", (name) => `data-maple-key="${name}"`],
    ["without", () => ""],
  ])("gives up on a removed row %s keys", async (_, attributes) => {
    const before = list(["Fern", "Ivy", "Moss"], "Ivy", attributes);
    const after = list(["Fern", "Moss"], "", attributes);
    expect(await across(before, after)).toBe("none");
  });

  it("does not trust a line number that has come to mean another element", async () => {
    const button = (line, text, mark = "") => `<button data-maple-src="a.tsx:${line}:3" ${mark}>${text}</button>`;
    const before = `<h1>Edit</h1>${button(4, "Save", "data-state")}${button(5, "Cancel")}`;
    expect(await across(before, `<h1>Edit</h1>${button(4, "Cancel")}`)).toBe("none");
    expect(
      await across(before, `<h1>Edit</h1>${button(4, "Back")}${button(5, "Save", "data-state")}${button(6, "Cancel")}`),
    ).toBe("sure");
  });

  it("gives up when two candidates tie", async () => {
    const card = (mark = "") => `<div hidden><h2>Plan</h2><a href="/buy" ${mark}>Buy</a><i>now</i></div>`;
    expect(await across(`<main>${card("data-state")}</main>`, `<aside>${card()}${card()}</aside>`)).toBe("none");
  });
});

describe.each([
  ["nested shadow roots", (html) => shadow(`<p>Outer</p>${shadow(html)}`)],
  ["a same-origin frame", frame],
])("inside %s", (_, inside) => {
  const before = `<button>Save</button>${inside("<h2>Inner</h2><button data-state>Save</button><p>Hint</p>")}`;

  it("finds an element that was reworded", async () => {
    const after = `<button>Save</button>${inside("<h2>Inner</h2><button data-state>Keep</button><p>Hint</p>")}`;
    expect(await across(before, after)).toBe("sure");
  });

  it("finds an element by its rungs alone", async () => {
    const { fingerprint, ...rungs } = await describeIn(before);
    expect(await locateIn(before, rungs)).toBe("sure");
  });
});

describe("an anchor with only the original's rungs", () => {
  const html = `<h1 id="top" data-maple-src="a.tsx:2:3">Plans</h1><p>Pay <b>monthly</b> or yearly.</p>
    <p data-state data-maple-key="k" data-maple-src="a.tsx:4:3" data-maple-name="Plans">Cancel monthly, at any time.</p>`;

  it.each([
    ["sure", { key: "k" }],
    ["sure", { source: "a.tsx:4:3", quote: { exact: "Cancel monthly, at any time." } }],
    ["sure", { quote: { exact: "monthly", prefix: "Cancel ", suffix: ", at any" } }],
    ["sure", { source: "a.tsx:2:3", selector: "#top", quote: { exact: "Cancel monthly, at any time." } }],
    ["doubtful", { source: "a.tsx:4:3" }],
    ["doubtful", { selector: "p:nth-of-type(2)" }],
    ["none", { selector: "p" }],
    ["none", { selector: "p:nth-of-type(1)", quote: { exact: "Text that is gone" } }],
    ["none", { selector: "p[[" }],
    ["none", {}],
  ])("is %s for %j", async (outcome, anchor) => {
    expect(await locateIn(html, anchor)).toBe(outcome);
  });

  it.each([null, "x", { version: 2 }, { version: 1, facets: 7 }])(
    "counts the fingerprint %j as none",
    async (fingerprint) => {
      expect(await locateIn(html, { key: "k", fingerprint })).toBe("sure");
    },
  );
});

describe("describing", () => {
  it("records where a shared component was used", async () => {
    const anchor = await describeIn(`<main data-maple-src="page.tsx:3:1" data-maple-name="Page">
      <div data-maple-src="button.tsx:1:1"><button data-maple-src="button.tsx:2:3" data-state>Go</button></div></main>`);
    expect(anchor.usedAt).toEqual([{ source: "page.tsx:3:1", component: "Page" }]);
  });

  it("gives the same anchor whatever the private text is", async () => {
    const html = (secret) => `<div data-state style="width:200px;height:40px">Account
      <span data-maple-private title="${secret}">${secret}</span><input type="password" value="${secret}"></div>`;
    expect(await describeIn(html("hunter2"))).toEqual(await describeIn(html("swordfish")));
  });
});

it("sees a change to the page made in the same task", async () => {
  await page.setContent("<h1>Title</h1><button data-state>Go</button>");
  const found = await page.evaluate(() => {
    const anchor = maple.describeElement(target());
    target().remove();
    return maple.locateAnchor(anchor, document);
  });
  expect(found).toBeNull();
});

it("finds selected text after the sentence around it has changed", async () => {
  await page.setContent("<h1>Terms</h1><p data-state>Pay in ten days, or <b>ten</b> weeks.</p>");
  const found = await page.evaluate(() => {
    const range = new Range();
    range.setStart(target().lastChild, 1);
    range.setEnd(target().lastChild, 6);
    const anchor = maple.describeRange(range);
    target().firstChild.data = "Please pay within ten days, or ";
    return [anchor.quote.exact, `${maple.locateRange(anchor, maple.locateAnchor(anchor, document).element)}`];
  });
  expect(found).toEqual(["weeks", "weeks"]);
});

it("moves a region with the element that holds it", async () => {
  await page.setContent('<body style="margin:0"><div style="width:400px;height:200px"><b>One</b> <b>Two</b></div>');
  const { members, box } = await page.evaluate(() => {
    const anchor = maple.describeRegion({ x: 0, y: 0, width: 200, height: 50 }, document);
    document.body.style.paddingTop = "70px";
    return { members: anchor.members, box: maple.locateRegion(anchor, maple.locateAnchor(anchor, document).element) };
  });
  expect(members.map(({ anchor }) => anchor.quote.exact)).toEqual(["One", "Two"]);
  expect(box).toEqual({ x: 0, y: 70, width: 200, height: 50 });
});

it.each(["mat-input-", "v-0-", "headlessui-control-"])("takes a counted id such as %s0 for no name", async (prefix) => {
  const form = (names) =>
    `<h1>Shipping</h1><form>${names
      .map(
        (name, at) =>
          `<div><input id="${prefix}${at}" placeholder="${name}" ${name === "Company" ? "data-state" : ""}></div>`,
      )
      .join("")}</form>`;
  const fields = ["Company", "First name", "Last name"];
  expect(await across(form(fields), form(["Title", ...fields]))).toMatch(/^(sure|doubtful)$/);
});
