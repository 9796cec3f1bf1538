import { expect, it } from "vitest";
import { html, startSite, visit } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";
import { editorOf, styleOf } from "./editor.ts";

const newPage = useBrowser();

async function open(body, options) {
  const opened = await visit(await newPage(), await startSite(body, options));
  return { ...opened, ui: editorOf(opened.page) };
}

const STRICT = {
  "content-security-policy": "default-src 'self'; img-src 'self' data:; require-trusted-types-for 'script'",
};
const stateOf = (page) =>
  page.evaluate(() => [document.querySelector("main").outerHTML, document.adoptedStyleSheets.length]);

it("shows a change at once under a strict policy and over important rules, and leaves no trace after Discard or Send", async () => {
  const css = `@layer base, utilities; :root { --space-4: 1rem; --space-2: .5rem; --space-8: 2rem }
    @layer utilities { .pay { padding: 4px !important; transition: all 9s } } #pay { color: #111 !important }`;
  const { page, site, ui, logged } = await open(
    html(`<link rel="stylesheet" href="/app.css"><main><button id="pay" class="pay">Pay <b>latter</b></button></main>`),
    { files: { "/app.css": css }, headers: STRICT },
  );
  const pay = page.locator("#pay");
  await pay.evaluate((button) => {
    button.style.setProperty("font-size", "13px", "important");
    window.nodes = [...button.childNodes, button.lastChild.firstChild];
  });
  const before = await stateOf(page);
  const shown = () => Promise.all(["padding-left", "color", "font-size"].map((name) => styleOf(pay, name)));

  for (const ending of ["Discard", "Send"]) {
    await ui.startPicking();
    await pay.click({ position: { x: 6, y: 6 }, force: true });
    await ui.button("Draw on the screenshot").waitFor();
    await ui.retype("Pay later");
    await ui.adjust("Type");
    await ui.field("Size").fill("20");
    await ui.choose("Colour");
    await ui.field("Text").fill("c2410c");
    await ui.choose("Space");
    const inNextFrame = ui.inspector.getByRole("radio", { name: /^--space-4/ }).evaluate(async (radio) => {
      radio.click();
      await new Promise(requestAnimationFrame);
      return getComputedStyle(document.querySelector("#pay")).paddingLeft;
    });
    expect(await inNextFrame).toBe("16px");
    expect([await pay.innerHTML(), await shown()]).toEqual(["Pay <b>later</b>", ["16px", "rgb(194, 65, 12)", "20px"]]);
    await ui.done();
    await ui.button(ending).click();
    await ui.box.waitFor({ state: "detached" });
    expect(await shown()).toEqual(["4px", "rgb(17, 17, 17)", "13px"]);
    await expect.poll(() => stateOf(page)).toEqual(before);
    await ui.calm();
  }
  expect(await page.evaluate("nodes.every((node) => node.isConnected)")).toBe(true);
  const [{ attachments, suggestions }] = await site.comments();
  expect(attachments).toMatchObject([{ source: "capture" }, { source: "offered", suggested: {} }]);
  expect(attachments[0].key).not.toBe(attachments[1].key);
  expect(suggestions[0].styles.color).toEqual({ from: "#111111", to: "#c2410c" });
  expect(logged).toEqual([]);
});

it("survives the app's rendering and a reload, and keeps what the app wrote meanwhile", async () => {
  const { page, ui } = await open(`<main><h1>Orders</h1><div id="app"></div><p>Ships soon</p></main><script>
    render = () => (app.innerHTML = '<button class="pay">Pay latter</button>'); render();
  </script>`);
  const pay = page.locator(".pay");
  const shown = async () => [await pay.textContent(), await styleOf(pay, "border-top-left-radius")];
  await ui.pick(pay);
  await ui.retype("Pay later");
  await ui.adjust("Shape");
  await ui.field("Radius").fill("9");

  await pay.evaluate(({ firstChild }) => (firstChild.data = "Pay latter"));
  await expect.poll(shown).toEqual(["Pay later", "9px"]);
  await page.evaluate("render()");
  await expect.poll(shown).toEqual(["Pay later", "9px"]);
  await ui.field("Radius").fill("7");
  await ui.done();
  await page.reload();
  await expect.poll(shown).toEqual(["Pay later", "7px"]);

  await pay.evaluate(({ firstChild }) => (firstChild.data = "Paid"));
  await ui.text("The page cannot show this now.").waitFor();
  await ui.button("Discard").click();
  await expect.poll(shown).toEqual(["Paid", "0px"]);
});

it("lets anybody switch a suggestion on and off from its thread, as text, in shadow roots too", async () => {
  const { page, site, ui } = await open(`<main><p id="ships">Ships in <a href="/">two weeks</a> or so</p>
    <input id="find" placeholder="Serch"><div id="host"></div><p id="old">Old</p>
    <p id="iban" data-maple-private>DE44 5001</p><script id="code">window.ran = 1</script></main>
    <script>host.attachShadow({ mode: "open" }).innerHTML = "<span>Inside</span>"</script>`);
  const markup = "<img src=/loaded onerror=alert(1)>";
  await site.post(
    {
      body: "",
      anchor: { selector: "#ships" },
      suggestions: [
        { text: { from: "Ships in two weeks or so", to: `Arrives within two weeks ${markup}` } },
        { anchor: { selector: "#find" }, text: { from: "Serch", to: "Search" } },
        { anchor: { selector: "#host >>> span" }, styles: { "font-weight": { from: "400", to: "700" } } },
        { anchor: { selector: "#old" }, styles: { display: { from: "block", to: "none" } } },
        { anchor: { selector: "#iban" }, text: { from: "DE44", to: "Mine" } },
        { anchor: { selector: "#code" }, text: { from: "ran", to: "owned" } },
      ],
    },
    { id: "other", name: "Another Reviewer", provenance: "server" },
  );
  const before = await stateOf(page);
  const shown = async () => [
    await page.locator("#find").getAttribute("placeholder"),
    await styleOf(page.locator("#host span"), "font-weight"),
    await page.locator("#old").isVisible(),
  ];
  await ui.pin(1).click();
  for (const switchOff of [() => ui.toggle.uncheck(), () => page.keyboard.press("Escape")]) {
    await ui.toggle.check();
    await expect.poll(shown).toEqual(["Search", "700", false]);
    expect(await page.locator("#ships").innerText()).toBe(`Arrives within two weeks ${markup}`);
    expect(await page.locator("#ships > *").allInnerTexts()).toEqual(["two weeks"]);
    expect(await page.locator("#iban, #code").allTextContents()).toEqual(["DE44 5001", "window.ran = 1"]);
    await switchOff();
    await expect.poll(() => stateOf(page)).toEqual(before);
    expect(await shown()).toEqual(["Serch", "400", true]);
    await ui.calm();
  }
  expect(site.requests).not.toContain("GET /loaded");
});

it("measures the open page for a resolve that no replay has checked", async () => {
  const { page, site, ui } = await open(`<h1 style="color:#333">Title</h1>`);
  const suggestions = [{ styles: { color: { from: "#333333", to: "#ff0000" } } }];
  const { id } = await site.post({ anchor: { selector: "h1" }, suggestions });
  await site.act({ id: "agent", name: "Agent", agent: true }, { type: "resolve", id, resolution: { sha: "abc1234" } });
  await ui.pin(1).click();
  await ui.text("The text colour is #333333, not #ff0000.").waitFor();
  await ui.toggle.check();
  await expect.poll(() => styleOf(page.locator("h1"), "color")).toBe("rgb(255, 0, 0)");
  await ui.text("Differs from your suggestion on this page").waitFor();
  await ui.toggle.uncheck();
  await page.locator("h1").evaluate(({ style }) => (style.color = "hsl(0 100% 50%)"));
  await ui.text("Matches your suggestion on this page").waitFor();
});

it("keeps one comment, with the latest suggestion and its picture, when an answer was lost", async () => {
  const { page, site, ui } = await open(`<button id="pay">Pay latter</button>`);
  const pay = page.locator("#pay");
  await ui.pick(pay);
  await ui.retype("Pay soon");
  await ui.suggestedPicture.waitFor();
  site.fault = async (request) => {
    if (request.method !== "POST" || !request.url.includes("/comments")) return;
    site.fault = undefined;
    await site.route(request);
    return new Response("Bad gateway", { status: 502 });
  };
  await ui.button("Send").click();
  await ui.text("This did arrive").waitFor();
  await ui.calm();
  await ui.retype("Pay later");
  await ui.suggestedPicture.waitFor();
  await ui.sendAsItIs();
  expect(await site.comments()).toMatchObject([
    {
      body: "Change “Pay latter” to “Pay later”.",
      suggestions: [{ text: { from: "Pay latter", to: "Pay later" } }],
      attachments: [{ source: "capture" }, { source: "offered" }],
    },
  ]);
  expect(await pay.textContent()).toBe("Pay latter");
});
