import { beforeAll, describe, expect, it } from "vitest";
import { launchBrowser } from "../../scripts/browser.js";
import { anchorScript } from "./script.js";

let page;
beforeAll(async () => {
  const browser = await launchBrowser();
  page = await browser.newPage();
  await page.evaluate(await anchorScript());
  return () => browser.close();
});

/** Whether the element with `data-state`, which fingerprints do not read, is found again in the second page. */
const isFoundAcross = (before, after) =>
  page.evaluate(
    ([before, after]) => {
      document.body.innerHTML = before;
      const anchor = JSON.parse(JSON.stringify(maple.describeElement(document.querySelector("[data-state]"))));
      document.body.innerHTML = after;
      const found = maple.locateAnchor(anchor, document);
      return found && (found.element.hasAttribute("data-state") || found.element.outerHTML);
    },
    [before, after],
  );

const NAV = "<nav><a>Home</a><a>Orders</a><a>People</a><a>Help</a></nav>";
const actions = (label = "Refund") => `<footer><button data-state>${label}</button><button>Close</button></footer>`;
const dialog = (title, body = "<p>Ready to ship</p>", label) =>
  `${NAV}<h1>Shop</h1><dialog open><header><h2>${title}</h2></header>${body}${actions(label)}</dialog>`;
const fields = (...values) =>
  `<dl>${values.map((value, at) => `<dt>${["Order", "City", "Contact"][at]}</dt><dd>${value}</dd>`).join("")}</dl>`;
const flat = (title) => `${NAV}<h1>${title}</h1><section><h2>Payment</h2><p>By card</p>${actions()}</section>`;
const beside = (name, outside = "") =>
  `<h1>People</h1><ul><li>Ada King</li><li>Grace Hopper</li><li>Alan Kay</li></ul>
  <div><h2>${name}</h2><p>Member</p>${outside ? "" : actions()}</div>${outside}`;

describe("a view of another record", () => {
  it.each([
    ["a dialog", dialog("Order 1042"), dialog("Order 1041")],
    ["a short number", dialog("Order 7"), dialog("Order 8")],
    ["a title that was also reworded", dialog("Order 1042"), dialog("Purchase #1041")],
    ["a code", dialog("INV-2026-17 overdue"), dialog("INV-2026-18 overdue")],
    ["a page with sections", flat("Order 1042"), flat("Order 1041")],
    [
      "a dialog with no heading",
      ...[1042, 1041].map((id) => `<div role="dialog"><b>Order ${id}</b>${actions()}</div>`),
    ],
    ["the title itself", ...[1042, 1041].map((id) => `${NAV}<h1 data-state>Order ${id}</h1><p>Ready</p>`)],
    ["a number in a field", dialog("Details", fields(1042, "Oslo")), dialog("Details", fields(1041, "Oslo"))],
    ["a name from the list beside it", beside("Ada King"), beside("Grace Hopper")],
    [
      "a name over other data",
      dialog("Ada King", "<p>London</p><p>Analyst</p>"),
      dialog("Grace Hopper", "<p>New York</p><p>Admiral</p>"),
    ],
  ])("hides the element: %s", async (_, before, after) => {
    expect(await isFoundAcross(before, before)).toBe(true);
    expect(await isFoundAcross(before, after)).toBeNull();
  });

  it.each([
    ["a reworded title", dialog("Order 1042"), dialog("Purchase #1042")],
    ["a title that lost its number", dialog("Order 1042"), dialog("Order details")],
    ["a title that gained one", dialog("Order details"), dialog("Order 1042")],
    ["a reworded title and element", dialog("Edit profile"), dialog("Your details", undefined, "Pay back")],
    ["a count", flat("Inbox (3)"), flat("Inbox (4)")],
    ["a total", flat("1,204 orders"), flat("1,205 orders")],
    ["a number that a fix changed", flat("Top 10 products"), flat("Top 5 products")],
    ["a year", flat("Prices 2026"), flat("Prices 2027")],
    ["live figures", dialog("Order 1042", "<p>$10</p><p>2 min</p>"), dialog("Order 1042", "<p>$12</p><p>3 min</p>")],
    [
      "what is around it",
      ...[1042, 1041].map((id) => `<h1>Shop</h1>${actions()}<div><h2>Order ${id}</h2><p>Paid</p></div>`),
    ],
    ["what is outside the view", ...["Ada King", "Grace Hopper"].map((name) => beside(name, actions()))],
  ])("does not hide it for %s", async (_, before, after) => {
    expect(await isFoundAcross(before, after)).toBe(true);
  });
});

describe.each([
  ["now", false],
  ["by a release that stored no marks", true],
])("a region drawn %s", (_, isOld) => {
  const NAMES = ["Fern", "Ivy", "Moss", "Oak", "Pine", "Reed", "Sage", "Yew", "Ash", "Elm", "Fir", "Box"];
  const table = (ids, { width = 600, suffix = "" } = {}) =>
    `<h1>Orders</h1><table style="width:${width}px;border-spacing:0"><tbody>${ids
      .map(
        (id) =>
          `<tr id="r${1000 + id}"><td>${1000 + id}</td><td style="height:40px">${NAMES[id]}${suffix}</td><td>Paid</td></tr>`,
      )
      .join("")}</tbody></table>`;

  /** Draws a region around orders 2 and 3, from one column on. Gives the orders that it covers on another page. */
  const coveredIn = (html, firstColumn = 0) =>
    page.evaluate(
      ([before, after, firstColumn, isOld]) => {
        document.body.innerHTML = before;
        const { x, y } = r1002.cells[firstColumn].getBoundingClientRect();
        const { right, bottom } = r1003.getBoundingClientRect();
        const anchor = maple.describeRegion({ x, y, width: right - x, height: bottom - y }, document);
        if (isOld) delete anchor.fingerprint.marks;
        document.body.innerHTML = after;
        const found = maple.locateAnchor(anchor, document);
        if (!found) return null;
        const { box } = maple.followRegion(anchor, found.region);
        const isCovered = (row) => {
          const middle = row.getBoundingClientRect().top + 20;
          return middle > box.y && middle < box.y + box.height;
        };
        return [...document.querySelectorAll("tr")].filter(isCovered).map(({ id }) => id.slice(1) - 1000);
      },
      [table([0, 1, 2, 3, 4, 5]), html, firstColumn, isOld],
    );

  it.each([
    ["nothing", table([0, 1, 2, 3, 4, 5]), [2, 3]],
    ["more rows", table([6, 0, 1, 2, 3, 4, 5, 7, 8]), [2, 3]],
    ["a filter", table([3, 5]), [3]],
    ["reversing", table([5, 4, 3, 2, 1]), [3, 2]],
    ["sorting that parts them", table([2, 0, 1, 4, 5, 3]), [2]],
    ["a resize", table([0, 1, 2, 3, 4, 5], { width: 300 }), [2, 3]],
    ["paging", table([6, 7, 8, 9, 10, 11]), null],
  ])("is on its own rows after %s", async (_, html, rows) => {
    expect(await coveredIn(html)).toEqual(rows);
  });

  if (isOld) return;

  it("follows rows that a fix has reworded", async () => {
    expect(await coveredIn(table([1, 2, 3, 4], { suffix: " Ltd" }))).toEqual([2, 3]);
  });

  it("knows cells that all read the same by their rows", async () => {
    expect(await coveredIn(table([2, 3, 0, 1, 4, 5]), 2)).toEqual([2, 3]);
    expect(await coveredIn(table([6, 7, 8, 9, 10, 11]), 2)).toBeNull();
  });
});
