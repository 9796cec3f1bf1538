import type { Looks } from "./looks.ts";
import { tag } from "./markup.ts";
import type { SurveyedElement } from "./survey.ts";

// CSS hands the root's background and overflow to the viewport, or the body's if the root has none.

function backgroundOwner({ documentElement, body }: Document): Element {
  const { backgroundColor, backgroundImage } = getComputedStyle(documentElement);
  return backgroundColor === "rgba(0, 0, 0, 0)" && backgroundImage === "none" && body ? body : documentElement;
}

/** CSS that clears the background and overflow of the root or the body, where the viewport has taken them over. */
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
  const isDark = schemes.includes("dark") && (prefersDark || !schemes.includes("light"));
  return `color-scheme:${isDark ? "dark" : "light"};`;
}

/** What is behind everything on a page. */
export function pageBackground(root: SurveyedElement, looks: Looks): string {
  const page = root.element.ownerDocument;
  const style = getComputedStyle(backgroundOwner(page));
  // A frame with no background shows the page behind it.
  const paper = page === document ? `background:Canvas;${schemeOf(page.documentElement)}` : "";
  const { y, height } = root.rect;
  const area =
    style.backgroundAttachment === "fixed"
      ? "height:100%"
      : `top:${y}px;height:${height}px;min-height:calc(100% - ${y}px)`;
  const painted = tag("div", {
    class: looks.of(root, style, { only: /^background/ }),
    style: `position:absolute;width:100%;${area}`,
  });
  return tag("div", { style: `position:absolute;inset:0;${paper}` }, painted);
}
