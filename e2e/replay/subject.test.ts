import { expect, it } from "vitest";
import { anchorScript } from "../anchor/script.js";
import { useBrowser } from "../support/browser.ts";
import { listen } from "../support/listen.ts";
import { html, startViewer, step } from "./viewer.ts";

const newPage = useBrowser();
const WINDOW = { viewportWidth: 1280, viewportHeight: 800 };

/** A page whose markup a test can change, with a reviewer who describes its elements and an agent who views them. */
async function startSite(body) {
  const site = { body };
  const [url, page, viewer, script] = await Promise.all([
    listen(() => html(site.body)),
    newPage(),
    startViewer(),
    anchorScript(),
  ]);
  await page.addInitScript(script);
  await page.goto(url);
  return Object.assign(site, {
    page,
    pick: (selector) =>
      page.locator(selector).evaluate((element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return { anchor: maple.describeElement(element), box: { x, y, width, height } };
      }),
    view: ({ anchor, box }, context = {}) => viewer.view({ url, ...WINDOW, box, ...context }, { anchor }),
  });
}

const panel = (title, words) =>
  `<h2>${title}</h2><p>${words}</p><div><button>Save</button><button>Cancel</button></div>`;
const [PROFILE, BILLING] = [panel("Profile", "Your name"), `${panel("Billing", "Your card")}<br>`];

/** Ways to switch tabs. In each, `show()` brings the second. */
const TABS = {
  hidden: `<div id="one">${PROFILE}</div><div id="two" hidden>${BILLING}</div>
    <script>show = () => { one.hidden = true; two.hidden = false }</script>`,
  folded: `<div id="one">${PROFILE}</div><div id="two" style="height: 0; overflow: hidden">${BILLING}</div>
    <script>show = () => { one.hidden = true; two.style.height = "auto" }</script>`,
  replaced: `<div id="one">${PROFILE}</div><script>show = () => { one.innerHTML = "${BILLING}" }</script>`,
};
const tabs = (kind, onClick) => `<h1>Account</h1><button id="tab" onclick="${onClick}">Pay</button>${TABS[kind]}`;

it.each(Object.keys(TABS))(
  "waits for a tab that is %s at first, and never takes the twin in the other",
  async (kind) => {
    const site = await startSite(tabs(kind, "show()"));
    await site.page.click("#tab");
    const picked = await site.pick("h2:text('Billing') ~ div > button:text('Save')");
    const steps = [step("click", "tab")];

    site.body = tabs(kind, "setTimeout(() => { show(); document.body.style.color = 'red' }, 2500)");
    site.body += "<style>button { color: inherit }</style>";
    const late = await site.view(picked, { steps, styles: {} });
    expect([late.json.found, late.json.box.now, late.json.styles.color.now]).toEqual([
      true,
      expect.objectContaining({ y: expect.closeTo(picked.box.y, 0) }),
      "rgb(255, 0, 0)",
    ]);

    site.body = tabs(kind, "");
    const { json, hints } = await site.view(picked, { steps });
    expect([json.found, json.box]).toEqual([false, undefined]);
    expect(hints[0]).toContain(kind === "replaced" ? "in another tab" : "hidden inside #two");
  },
);

it("waits for an element that is empty or a skeleton at first", async () => {
  const site = await startSite('<h1>Sales</h1><div id="total">12 orders</div>');
  const picked = await site.pick("#total");
  const fill = "<script>setTimeout(() => { total.textContent = '12 orders' }, 1500)</script>";
  for (const first of ["", '<div class="skeleton" style="height: 18px"></div>']) {
    site.body = `<h1>Sales</h1><div id="total">${first}</div>${fill}`;
    expect((await site.view({ ...picked, anchor: { ...picked.anchor, fingerprint: undefined } })).json.text).toBe(
      "12 orders",
    );
    expect((await site.view(picked)).json.text).toBe("12 orders");
  }
});

it("finds at once what a reviewer can pick although it has no box, height, content or colour", async () => {
  const site = await startSite(`<style>li a { visibility: hidden } li:hover a { visibility: visible }</style>
    <div id="contents" style="display: contents"><p>Loose</p></div><hr id="rule"><span id="empty"></span>
    <svg width="99" height="9"><line id="line" x2="99" y1="4" y2="4" stroke="red"/></svg>
    <input id="clear" type="file" style="opacity: 0"><ul><li>Row <a id="hovered" href="/">Edit</a></li></ul>
    <div id="floats"><b style="float: left">Floating</b></div>
    <div style="height: 0; overflow: hidden"><menu id="fixed" style="position: fixed; top: 300px">Open</menu></div>`);
  for (const id of ["contents", "rule", "empty", "line", "clear", "hovered", "floats", "fixed"]) {
    const { json } = await site.view(await site.pick(`#${id}`), { hovered: true });
    expect([id, json.found]).toEqual([id, true]);
    if (id === "contents") expect(json.box.now.width).toBeGreaterThan(0);
  }
});

/**
 * Draws as chart libraries do. The shapes grow in by script, and ids and classes differ at each visit. The shape under
 * the pointer grows, changes colour and moves to the end of its parent, and a tooltip appears.
 */
const CHARTS = `<h1>Sales</h1><div><svg width="400" height="200"><g id="g"></g></svg></div>
<div><canvas width="400" height="200"></canvas></div><div><canvas width="400" height="200"></canvas></div>
<script>
  const visit = Date.now();
  const dots = [60, 150, 90, 120, 40].map((value, index) => {
    const dot = g.appendChild(document.createElementNS(g.namespaceURI, "path"));
    const set = (attributes) => Object.entries(attributes).forEach((pair) => dot.setAttribute(...pair));
    const place = (share, radius = 6) => set({ transform: "matrix(" + [radius, 0, 0, radius, 50 + index * 70, 200 - value * share] + ")" });
    set({ d: "M1 0A1 1 0 1 1 1 -0.0001", fill: "#57d", class: "zr" + visit + "-cls-" + index, "clip-path": "url(#c" + visit + ")" });
    dot.onmouseenter = () => { place(1, 6.6); set({ fill: "#68f" }); dot === g.lastChild || g.append(dot) };
    return place;
  });
  for (const box of document.querySelectorAll("div")) {
    box.dataset.instance = "ec_" + visit + Math.random();
    box.onmouseenter = () => box.insertAdjacentHTML("beforeend", "<div style='position: absolute'><b>Tuesday</b> 150</div>");
  }
  const pens = [...document.querySelectorAll("canvas")].map((canvas) => canvas.getContext("2d"));
  (function draw() {
    const share = Math.min((Date.now() - visit) / 1800, 1);
    for (const place of dots) place(share);
    for (const pen of pens) pen.fillRect(0, 0, 400 * share, 200);
    if (share < 1) requestAnimationFrame(draw);
    else document.body.style.color = "red";
  })();
</script>`;

it.each([
  ["path >> nth=1", "path:last-child"],
  ["canvas >> nth=1", "canvas >> nth=1"],
])("finds the hovered %s of a chart once it is drawn, also after the chart has moved", async (before, hovered) => {
  const site = await startSite(CHARTS);
  await site.page.waitForFunction(() => document.body.style.color);
  await site.page.hover(before);
  const picked = await site.pick(hovered);
  const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2].map(Math.round);
  const [x, y] = middleOf(picked.box);

  // The reviewer's pin.
  await site.page.mouse.move(0, 0);
  await site.page.reload();
  await site.page.waitForFunction(() => document.body.style.color);
  const isIt = (element, anchor) => maple.locateAnchor(anchor, document)?.element === element;
  expect(await site.page.locator(before).evaluate(isIt, picked.anchor)).toBe(true);

  expect(middleOf((await site.view(picked)).json.box.now)).toEqual([x, y]);
  site.body = `<style>h1 { padding-top: 70px }</style>${CHARTS}`;
  const { json } = await site.view(picked, { styles: {} });
  expect([middleOf(json.box.now), json.styles.color.now]).toEqual([[x, y + 70], "rgb(255, 0, 0)"]);
});
