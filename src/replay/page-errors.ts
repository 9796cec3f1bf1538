import type { Page } from "playwright-core";
import { scrubText } from "../capture/scrub.ts";
import { oneLine } from "../review/describe.ts";

const MAX_ERRORS = 100;
const SCRUBBED_CHARS = 5_000;
const KEPT_CHARS = 300;

/** Returns a set that fills with the page's uncaught errors and the errors that it logs. */
export function gatherErrors(page: Page): Set<string> {
  const errors = new Set<string>();
  function add(text: string) {
    if (errors.size < MAX_ERRORS) errors.add(oneLine(scrubText(text.slice(0, SCRUBBED_CHARS)), KEPT_CHARS));
  }
  page.on("pageerror", (error) => add(String(error)));
  page.on("console", (message) => {
    // The browser logs this line itself for a failed request. The reviewer's record lacks it, so it is left out here.
    if (message.type() === "error" && !message.text().startsWith("Failed to load resource")) add(message.text());
  });
  return errors;
}
