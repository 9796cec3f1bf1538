import { describe, expect, it } from "vitest";
import { AGENT, startSite } from "../overlay/site.ts";
import { ENGINES, useEngine } from "./support/engine.ts";
import { handsOn, middleOf } from "./support/overlay.ts";

const PAGE = `<style>:root { --brand: oklch(0.5 0.2 260); --space-2: .5rem; --space-4: 1rem; --space-6: 1.5rem }
  #pay { margin: 40px; padding: 4px; color: #111; background: #fff; transition: all 9s } #far { margin: 450px 0 0 700px }</style>
  <button id="pay">Pay <b>latter</b></button><p id="far" onclick="window.pressed = true">Far away</p>`;

describe.each(ENGINES)("in %s", (engine) => {
  const newPage = useEngine(engine);

  it("retypes, adjusts and adds an element, gives the page back, and measures the fix", async () => {
    const site = await startSite(PAGE);
    const page = await newPage();
    await page.goto(site.url);
    const ui = handsOn(page);
    const shown = () => page.evaluate("[pay.innerHTML, getComputedStyle(pay).paddingLeft]");
    async function click(selector, name) {
      const { x, y } = middleOf(await ui.shows(selector, name));
      await ui.gone(".patch");
      await page.mouse.click(x, y);
    }

    await ui.startPicking();
    const { x, y } = await ui.inApp("#pay");
    await page.mouse.click(x + 3, y + 3);
    await ui.button("Draw on the screenshot");
    await click("button", "^Retype$");
    await ui.shows(".retype textarea:focus");
    await page.keyboard.type("Pay later");
    await page.keyboard.press("Enter");
    await click("button", "^Adjust$");
    await click("label", "^--brand");
    await ui.shows(".contrast", "easy to read");
    await click("label", "^Space$");
    await click("label", "^--space-4");
    expect(await shown()).toEqual(["Pay <b>later</b>", "16px"]);
    await click("button", "^Done$");
    await ui.shows("canvas", "The page as suggested");
    await click("button", "^Add element$");
    await ui.shows("[role=toolbar]");
    await ui.clickApp("#far");
    await ui.shows("textarea:focus");
    await ui.send("Like this");
    expect([await shown(), await page.evaluate("!!window.pressed")]).toEqual([["Pay <b>latter</b>", "4px"], false]);

    const [{ id, suggestions, attachments }] = await site.comments();
    expect(attachments).toHaveLength(2);
    expect(suggestions).toMatchObject([
      { styles: { color: { from: "#111111", token: "--brand" }, "padding-top": { to: "16px", token: "--space-4" } } },
      { anchor: { selector: "#far" } },
    ]);
    await click("button", "^Comment 1,");
    await ui.shows("[role=switch]");
    await page.evaluate(async () => {
      const thread = document.querySelector("[data-maple-overlay]").shadowRoot.querySelector(".thread");
      await Promise.all(thread.getAnimations().map(({ finished }) => finished));
    });
    // The element grows, and the switch has to stay under the pointer.
    const toggle = middleOf(await ui.shows("[role=switch]"));
    for (const padding of ["16px", "4px"]) {
      await ui.gone(".patch");
      await page.mouse.click(toggle.x, toggle.y);
      await expect.poll(async () => (await shown())[1]).toBe(padding);
      expect(middleOf(await ui.shows("[role=switch]"))).toEqual(toggle);
    }
    await ui.click("summary");
    await ui.shows("details[open]");
    await site.act(AGENT, { type: "resolve", id, resolution: { sha: "abc1234" } });
    await ui.shows(".verdict", "The left padding is 4px, not 16px");
    await page.evaluate(() => {
      pay.style.cssText = "padding: 1rem; color: color-mix(in srgb, var(--brand), var(--brand)); transition: none";
      pay.lastChild.textContent = "later";
    });
    await ui.shows(".verdict", "^Matches your suggestion");
  });
});
