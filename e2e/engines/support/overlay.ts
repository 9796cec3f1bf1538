import { vi } from "vitest";

const WAIT = { timeout: 20_000, interval: 50 };

/** Runs in the page. The box of the first visible match, in the overlay or in the app, that has the given name. */
function boxInPage({ selector, name, inOverlay }) {
  const root = inOverlay ? document.querySelector("[data-maple-overlay]")?.shadowRoot : document;
  const isNamed = (element) => new RegExp(name).test(element.getAttribute("aria-label") ?? element.textContent.trim());
  for (const element of root?.querySelectorAll(selector) ?? []) {
    const { x, y, width, height } = element.getBoundingClientRect();
    if (width > 0 && !element.disabled && isNamed(element)) return { x, y, width, height };
  }
  return null;
}

export const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** Works the overlay with only a mouse and a keyboard, which all three engines' drivers have. Names are patterns. */
export function handsOn(page) {
  const boxOf = (selector, name = "", inOverlay = true) => page.evaluate(boxInPage, { selector, name, inOverlay });

  /** Waits until the element shows and has stopped moving. */
  function settled(selector, name, inOverlay) {
    let last;
    return vi.waitFor(async () => {
      const box = await boxOf(selector, name, inOverlay);
      const before = last;
      last = JSON.stringify(box);
      if (!box || last !== before) throw new Error(`${selector} ${name ?? ""} does not show, or still moves.`);
      return box;
    }, WAIT);
  }

  async function clickOn(box, how = "click") {
    const { x, y } = middleOf(await box);
    await page.mouse[how](x, y);
  }

  const ui = {
    boxOf,
    shows: (selector, name) => settled(selector, name, true),
    inApp: (selector) => settled(selector, "", false),
    gone: (selector, name) => vi.waitUntil(async () => !(await boxOf(selector, name)), WAIT),
    button: (name) => ui.shows("button", `^${name}$`),
    press: (name, how) => clickOn(ui.button(name), how),
    click: (selector) => clickOn(ui.shows(selector)),
    focus: (selector) =>
      page.evaluate(
        (wanted) => document.querySelector("[data-maple-overlay]").shadowRoot.querySelector(wanted).focus(),
        selector,
      ),
    clickApp: (selector, how) => clickOn(ui.inApp(selector), how),
    async drag(from, to) {
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await page.mouse.move((from.x + to.x) / 2, (from.y + to.y) / 2);
      await page.mouse.move(to.x, to.y);
      await page.mouse.up();
    },
    async startPicking() {
      await ui.press("Add a comment");
      await ui.shows("[role=toolbar]");
    },
    async pick(selector, how) {
      await ui.startPicking();
      await ui.clickApp(selector, how);
      await ui.shows("textarea:focus");
    },
    /** Types into whatever has the focus, which must be the composer. */
    async send(text) {
      await page.keyboard.type(text);
      await page.keyboard.press("Control+Enter");
      await ui.gone("textarea", "^Comment$");
    },
    pin: (number) => ui.shows("button", `^Comment ${number},`),
  };
  return ui;
}
