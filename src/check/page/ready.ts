import { visibleText } from "../../anchor/text.ts";
import { callsMade } from "../../mock/calls.ts";
import { currentTap, untappedFetch } from "../../mock/current-tap.ts";
import { eventually, nextFrame } from "../../replay/page/wait.ts";
import { surveyDrawn } from "./drawn.ts";
import { finishMotion } from "./motion.ts";
import { hasContent, isLoading } from "./states.ts";
import { troubleShown } from "./trouble.ts";

const MAX_SCREENS = 20;
const BUILD_ERRORS = "vite-error-overlay, #webpack-dev-server-client-overlay";
/** A public page may ask its readers to sign in before they take part. */
const REFUSAL =
  /unauthori[sz]ed|forbidden|not (logged|signed) in|session (has )?expired|\b40[13]\b|(log|sign) ?in to\b(?! (comment|reply|post|vote|like|rate|save|follow|subscribe|leave|join)\b)/i;
/** A page that says less has not shown its content. */
const BARE_CHARS = 40;

/** Whether the page keeps words out of sight until they are scrolled to. */
function revealsOnScroll(): boolean {
  const isWaiting = (element: Element) =>
    element.getBoundingClientRect().top > innerHeight &&
    getComputedStyle(element).opacity === "0" &&
    element.checkVisibility({ visibilityProperty: true }) &&
    getComputedStyle(element).position !== "absolute" &&
    !!element.textContent.trim();
  return [...document.querySelectorAll("body *")].some(isWaiting);
}

/** Has the page load and show what it keeps for when somebody scrolls. True if there was any of that. */
export async function wakeLazyParts(): Promise<boolean> {
  const images = [...document.images].filter(({ loading, complete }) => loading === "lazy" && !complete);
  for (const image of images) image.loading = "eager";
  if (!revealsOnScroll()) return images.length > 0;
  const start = scrollY;
  for (let screen = 1; screen <= MAX_SCREENS && screen * innerHeight * 0.7 < document.body.scrollHeight; screen++) {
    scrollTo({ top: screen * innerHeight * 0.7, behavior: "instant" });
    // An observer is told after one frame, and what it starts is drawn in the next.
    await nextFrame();
    await nextFrame();
  }
  scrollTo({ top: start, behavior: "instant" });
  return true;
}

/** Waits while the page is blank or says that it is loading. It says how that ended, if it had to wait. */
export async function awaitContent(timeoutMs: number): Promise<"until it came" | "for nothing" | undefined> {
  let looks = 0;
  const came = await eventually(() => {
    looks++;
    finishMotion();
    const all = surveyDrawn();
    return hasContent(all) && !isLoading(all);
  }, timeoutMs);
  if (!came) return "for nothing";
  return looks > 1 ? "until it came" : undefined;
}

/** What a page that has loaded says about itself. */
export async function pageFacts() {
  const tap = currentTap();
  const calls = [...(await callsMade(tap?.sent ?? []))].flatMap(([key, writes]) => (writes ? [] : key));
  const untouched = (await tap?.engine)?.notes;
  const words = document.body ? visibleText(document.body, 2_000) : "";
  const isBare = words.length < BARE_CHARS;
  const links = [...document.querySelectorAll<HTMLAnchorElement>("a[href]:not([download])")];
  return {
    calls,
    /** The calls whose answers the mock could not reshape. */
    untouched: [...(untouched?.keys() ?? [])],
    links: [...new Set(links.map(({ href }) => href).filter((href) => typeof href === "string"))],
    isHtml: document.contentType.includes("html"),
    hasBuildError: !!document.querySelector(BUILD_ERRORS),
    saysRefused: REFUSAL.test(words),
    trouble: troubleShown(),
    isBare,
    isLoading: isBare && isLoading(surveyDrawn()),
  };
}

/** A script or a source map, as the page itself would get it. */
export async function textAt(url: string): Promise<string | undefined> {
  const response = await untappedFetch(url).catch(() => undefined);
  return response?.ok ? response.text() : undefined;
}
