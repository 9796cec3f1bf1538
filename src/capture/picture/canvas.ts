import { tag } from "./markup.ts";
import type { Sheet } from "./sheet.ts";

// CSS hands the root's background and overflow to the viewport, or the body's if the root has none.

function backgroundOwner({ documentElement, body }: Document): Element {
  const { backgroundColor, backgroundImage } = getComputedStyle(documentElement);
  return backgroundColor === "rgba(0, 0, 0, 0)" && backgroundImage === "none" && body ? body : documentElement;
}

/** CSS that takes from an element what the viewport has taken over. */
export function givenToViewport(element: Element): string {
  const page = element.ownerDocument;
  const root = page.documentElement;
  if (element !== root && element !== page.body) return "";
  const overflows = element === root || getComputedStyle(root).overflow === "visible";
  return (overflows ? "overflow:visible;" : "") + (element === backgroundOwner(page) ? "background:none;" : "");
}

/** Which colours the browser gives an element by default. An image does not learn the reviewer's preference. */
export function schemeOf(element: Element): string {
  const { colorScheme } = getComputedStyle(element);
  const declared = element.ownerDocument.querySelector<HTMLMetaElement>("meta[name=color-scheme]")?.content ?? "";
  const schemes = colorScheme === "normal" ? declared : colorScheme;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  return `color-scheme:${schemes.includes("dark") && (prefersDark || !schemes.includes("light")) ? "dark" : "light"};`;
}

/** What is behind everything on a page. */
export function canvasOf(page: Document, sheet: Sheet): string {
  const { background, backgroundAttachment } = getComputedStyle(backgroundOwner(page));
  // A frame with no background shows the page behind it.
  const paper = page === document ? `background:Canvas;${schemeOf(page.documentElement)}` : "";
  const { y, height } = page.documentElement.getBoundingClientRect();
  const area =
    backgroundAttachment === "fixed" ? "height:100%" : `top:${y}px;height:${height}px;min-height:calc(100% - ${y}px)`;
  const painted = tag("div", {
    class: sheet.rule(`{background:${background}}`),
    style: `position:absolute;width:100%;${area}`,
  });
  return tag("div", { style: `position:absolute;inset:0;${paper}` }, painted);
}
