import { head } from "../anchor/text.ts";
import type { Shown } from "../review/context.ts";

const MAX_LANGUAGE_CHARS = 20;
/** An app's wrapper covers this much of the window even beside a side bar. */
const PAGE_SHARE = 0.7;
/** The outermost three levels. Beyond the twentieth child there is no wrapper, but the rows of a long list. */
const WRAPPERS = "html,body,body>*,body>*>:nth-child(-n+20),body>*>:nth-child(-n+20)>:nth-child(-n+20)";

/** Judged by its colours, since an app's own theme need not follow the system's, nor say so anywhere. */
function drawnTheme(canvas: CanvasRenderingContext2D): "dark" | "light" {
  function paint(colour: string) {
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    const [, green] = canvas.getImageData(0, 0, 1, 1).data;
    return (green as number) < 128;
  }
  // Where no colour is behind the text, as on a gradient, the page is the opposite of its text.
  let isDark = paint(paint(getComputedStyle(document.body).color) ? "#fff" : "#000");
  for (const element of document.querySelectorAll<HTMLElement>(WRAPPERS)) {
    // What is fixed, as a dialog's backdrop is, has no `offsetParent`.
    const covers =
      element.offsetParent &&
      element.offsetWidth > innerWidth * PAGE_SHARE &&
      element.offsetHeight > innerHeight * PAGE_SHARE;
    if (covers || element.matches("html,body")) isDark = paint(getComputedStyle(element).backgroundColor);
  }
  return isDark ? "dark" : "light";
}

/** What the page shows, whatever the browser prefers. */
export function shownNow(): Shown {
  // A canvas reads every notation, such as `oklch()`, and lays one colour over another. A browser may refuse one.
  const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  return {
    theme: canvas ? drawnTheme(canvas) : undefined,
    language: head(document.documentElement.lang, MAX_LANGUAGE_CHARS),
    direction: getComputedStyle(document.body).direction,
  };
}
