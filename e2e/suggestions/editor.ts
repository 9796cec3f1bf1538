import { overlayOf } from "../overlay/site.ts";

/** The overlay's controls, and those of the editor for suggestions. */
export function editorOf(page) {
  const ui = overlayOf(page);
  const inspector = ui.dialog("Adjust");
  const editor = {
    ...ui,
    inspector,
    words: ui.root.getByRole("textbox", { name: /^The new words/ }),
    field: (name) => inspector.getByRole("textbox", { name, exact: true }),
    choose: (name) => inspector.getByRole("radio", { name, exact: typeof name === "string" }).check(),
    suggestedPicture: ui.root.getByRole("img", { name: "The page as suggested" }),
    toggle: ui.root.getByRole("switch", { name: "Show it on the page" }),
    /** Waits until a press where the last one was no longer counts as the second of a double click. */
    calm: () => ui.root.locator(".patch").first().waitFor({ state: "detached" }),
    async retype(words) {
      await ui.button("Retype").click();
      await editor.words.fill(words);
      await page.keyboard.press("Enter");
      await editor.words.waitFor({ state: "detached" });
      await editor.calm();
    },
    async adjust(tab) {
      await ui.button("Adjust").click();
      await inspector.waitFor();
      await editor.calm();
      await editor.choose(tab);
    },
    async done() {
      await ui.button("Done").click();
      await inspector.waitFor({ state: "detached" });
      await editor.calm();
    },
    async sendAsItIs() {
      await ui.button("Send").click();
      await ui.box.waitFor({ state: "detached" });
    },
  };
  return editor;
}

export const styleOf = (locator, property) =>
  locator.evaluate((element, name) => getComputedStyle(element).getPropertyValue(name), property);
