import { expect, it } from "vitest";
import { html, startViewer } from "../replay/viewer.ts";
import { listen } from "../support/listen.ts";

/** A style that the page has, the property and the value that were suggested, and the value now if that is a miss. */
const STYLES = [
  ["padding: 1rem", "padding-left", "16px"],
  ["padding: 15.5px", "padding-left", "1rem", "15.5px"],
  ["font-size: 20px; margin: .5em 1em", "margin", "10px 20px"],
  ["color: hsl(0 100% 50%)", "color", "#f00"],
  ["color: oklch(0.62796 0.25768 29.2339)", "color", "red"],
  ["color: #333", "color", "#343434", "#333333"],
  ["background: #ff000080", "background-color", "color(srgb 1 0 0 / 50%)"],
  ["background: #ff000080", "background", "red", "rgba(255, 0, 0, 0.5)"],
  ["color: color-mix(in oklab, #fff 90%, transparent)", "color", "red", "rgba(255, 255, 255, 0.9)"],
  ["font-weight: bold", "font-weight", "700"],
  ["font-size: 16px; line-height: 24px", "line-height", "1.5"],
  ["border-radius: calc(infinity * 1px)", "border-radius", "9999px"],
  ["display: flex; justify-content: end", "justify-content", "flex-end"],
  ["", "text-align", "left"],
  ["width: 300px; max-width: 200px", "width", "300px", "200px"],
  ["padding: 4px !important", "padding-top", "16px", "4px"],
  ["", "padding-top", "var(--nowhere)", "0px"],
  ["", "padding-top", "wide", "0px"],
  ["display: none", "display", "none"],
  ["opacity: .9", "display", "none", "block"],
];

it("compares computed values, in any unit or colour space", async () => {
  const body = STYLES.map(([style], at) => `<p id="p${at}" style="${style}">Case ${at}</p>`).join("");
  const url = await listen(() => html(`<h1 id="subject">Title</h1>${body}`));
  const suggestions = STYLES.map(([, property, to], at) => ({
    anchor: { selector: `#p${at}` },
    styles: { [property]: { from: "", to } },
  }));
  const { json } = await (await startViewer()).view({ url }, { anchor: {}, suggestions });
  const misses = STYLES.flatMap(([, property, wanted, now], suggestion) =>
    now ? { suggestion, property, wanted, now } : [],
  );
  expect([json.met, json.misses]).toEqual([false, misses]);
});

it("compares words whole or in part, measures at rest, and takes no unreached page for a fix", async () => {
  const page = `<style>#subject { color: red; transition: 5s } #subject:hover { color: blue }</style>
    <h1 id="subject">Pay\n  <b>later</b></h1><p id="loud">Go back!</p><p id="long">We ship on Mondays only</p>`;
  const url = await listen((request) =>
    request.url.endsWith("/down") ? new Response("Down", { status: 500 }) : html(page),
  );
  const { view } = await startViewer();
  const on = (selector, exact) => ({ selector, quote: { exact } });
  const { json } = await view(
    { url, hovered: true },
    {
      anchor: on("#subject", "Pay latter"),
      suggestions: [
        { text: { from: "Pay latter", to: "Pay later" }, styles: { color: { from: "#000", to: "red" } } },
        { anchor: on("#loud", "Go bak"), text: { from: "Go bak", to: "Go back" } },
        { anchor: { selector: "#long", selection: true }, text: { from: "Fridays", to: "Mondays" } },
        { anchor: { selector: "p#long", selection: true }, text: { from: "Fridays", to: "Monday" } },
        { anchor: on("#gone", "Old offer"), styles: { display: { from: "block", to: "none" } } },
        { anchor: on("#lost", "Sign up"), styles: { color: { from: "#000", to: "red" } } },
      ],
    },
  );
  expect(json.misses.map(({ suggestion, now }) => [suggestion, now])).toEqual([
    [1, "Go back!"],
    [3, "We ship on Mondays only"],
    [5, "not found"],
  ]);

  const hiding = { suggestions: [{ styles: { display: { from: "block", to: "none" } } }] };
  expect((await view({ url: `${url}/down` }, hiding)).json.misses).toMatchObject([{ now: "not reached" }]);
  const unwording = { suggestions: [{ text: { from: "Pay later", to: "" } }] };
  expect((await view({ url: `${url}/down` }, unwording)).json.misses).toMatchObject([{ now: "not reached" }]);
  expect((await view({ url })).json).not.toHaveProperty("met");
});

it("does not take a card whose figures have changed for one that was taken away", async () => {
  const card = (title, figure) =>
    `<div data-maple-src="src/card.tsx:4:5"><h2>${title}</h2> <p>+${figure} sold</p></div>`;
  let cards = card("Sales", 19) + card("Subscriptions", 77) + card("Active", 5);
  const url = await listen(() => html(`<main>${cards}</main>`));
  const anchor = {
    selector: "main > div:nth-of-type(2)",
    source: "src/card.tsx:4:5",
    quote: { exact: "Subscriptions +2350 sold" },
  };
  const { view } = await startViewer();
  const isMet = async () =>
    (await view({ url }, { anchor, suggestions: [{ styles: { display: { from: "block", to: "none" } } }] })).json.met;
  expect(await isMet()).toBe(false);
  cards = card("Sales", 19) + card("Active", 5);
  expect(await isMet()).toBe(true);
});

it("tells an element that was taken away from one that the replay did not get to", async () => {
  const page = `<style>#tip { display: none } #row:hover #tip { display: inline }</style>
    <div id="card" hidden><h2 id="subject">Offers</h2></div>
    <div id="menu" hidden><p id="item">Export</p></div><p id="row" style="width:50px"><b id="tip">Edit</b>&nbsp;</p>`;
  const url = await listen(() => html(page));
  const { view } = await startViewer();
  const hide = (selector, exact, more) => ({
    anchor: { selector, quote: { exact } },
    styles: { display: { from: "block", to: "none" } },
    ...more,
  });
  const card = hide("#card", "Offers");
  const suggestions = [card, hide("#item", "Export"), hide("#gone", "Old"), hide("#late", "New", { cameLater: true })];
  const { json, hints } = await view({ url }, { suggestions });
  expect(json.misses.map(({ suggestion, now }) => [suggestion, now])).toEqual([
    [1, "not reached"],
    [3, "not reached"],
  ]);
  expect(hints.join()).toContain("Not all of the suggestion could be checked");

  const anchor = { selector: "#tip", quote: { exact: "Edit" } };
  const onHover = await view({ url, hovered: true }, { anchor, suggestions: [{ text: { from: "Edit", to: "" } }] });
  expect(onHover.json.misses).toMatchObject([{ property: "text", now: "Edit" }]);
});

it("judges a colour or a type size by the words that show it, whichever element has the style", async () => {
  const cases = [
    ['<span style="color: red">On the label</span>', "", "color", "red"],
    ['<span style="color: blue">Under the label</span>', "color: red", "color", "red", "#0000ff"],
    ['Beside a <b style="color: blue">badge</b>', "color: red", "color", "red"],
    ['Only a <b style="color: red">part</b>', "", "color", "red", "#000000"],
    ["<small>In proportion</small>", "font-size: 30px", "font-size", "30px"],
    ['<span style="font-size: 9px">Fixed size</span>', "font-size: 30px", "font-size", "30px", "9px"],
  ];
  const body = cases.map(([words, style], at) => `<p id="p${at}" style="${style}">${words}</p>`).join("");
  const url = await listen(() => html(`<h1 id="subject">Title</h1>${body}`));
  const suggestions = cases.map(([, , property, to], at) => ({
    anchor: { selector: `#p${at}` },
    styles: { [property]: { from: "", to } },
  }));
  const { json } = await (await startViewer()).view({ url }, { suggestions });
  expect(json.misses.map(({ suggestion, now }) => [suggestion, now])).toEqual(
    cases.flatMap(([, , , , now], at) => (now ? [[at, now]] : [])),
  );
});

it("takes no element for removed while data that the reviewer had fails to load", async () => {
  const page = `<h1 id="subject">Title</h1><script>fetch("/offer?at=" + Date.now()); fetch("/track", { method: "POST" })</script>`;
  let status = 500;
  const url = await listen((request) => (request.url.includes("/offer") ? new Response("{}", { status }) : html(page)));
  const { view } = await startViewer();
  const suggestions = [{ anchor: { selector: "#offer" }, styles: { display: { from: "block", to: "none" } } }];
  const check = async (context) => (await view({ url, ...context }, { suggestions })).json;
  expect((await check()).misses).toMatchObject([{ now: "not reached" }]);
  expect((await check({ failedRequests: [{ method: "GET", url: `${url}/offer?at=1`, status }] })).met).toBe(true);
  status = 200;
  expect((await check()).met).toBe(true);
});
