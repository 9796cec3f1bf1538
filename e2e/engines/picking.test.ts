import { describe, expect, it } from "vitest";
import { startSite } from "../overlay/site.ts";
import { ENGINES, useEngine } from "./support/engine.ts";
import { handsOn } from "./support/overlay.ts";

const PAGE = `<style>body > * { display: block; margin: 30px; font: 20px monospace }
    .card a::after { content: ""; position: absolute; inset: 0 }</style>
  <input id="note" value="Leave at the door">
  <a href="/away" style="user-select:none;-webkit-user-select:none">Read the <i id="word">full</i> story</a>
  <div class="card" style="position:relative"><a href="/oak">Oak</a><p id="stretched">Ships soon</p></div>
  <main><div inert><button id="inert">Locked</button></div></main>
  <canvas style="position:fixed;inset:0;margin:0;width:100%;height:100%;pointer-events:none"></canvas>`;

describe.each(ENGINES)("in %s", (engine) => {
  const newPage = useEngine(engine);

  it("picks words by keys and in a link, and elements under a layer, a stretched link and inert", async () => {
    const site = await startSite(PAGE, { keepsPictures: false });
    const page = await newPage();
    await page.goto(site.url);
    const ui = handsOn(page);
    async function pick(keys, selector) {
      for (const key of ["Alt+c", ...keys]) await page.keyboard.press(key);
      if (selector) {
        await ui.shows(".pick-bar", "Element");
        const { x, y, width, height } = await page.evaluate(
          (each) => document.querySelector(each).getBoundingClientRect().toJSON(),
          selector,
        );
        await page.mouse.dblclick(x + width / 2, y + height / 2);
      }
      await ui.shows("textarea:focus");
      await ui.send("Fix");
    }
    await page.evaluate("note.focus(); note.setSelectionRange(0, 0)");
    await pick(["t", "ArrowRight", "ArrowRight", "Shift+ArrowRight", "Enter"]);
    await pick(["t"], "#word");
    await pick([], "#stretched");
    await pick([], "#inert");
    const quotes = (await site.comments()).map(({ anchor }) => anchor.quote.exact);
    expect(quotes).toEqual(["the door", "full", "Ships soon", "Locked"]);
    expect(await page.evaluate("[note.value, location.pathname]")).toEqual(["Leave at the door", "/"]);
  });
});
