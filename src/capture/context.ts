import { isPrivate } from "../anchor/private.ts";
import { head } from "../anchor/text.ts";
import { parentOf, viewportBox } from "../anchor/tree.ts";
import { activeMock } from "../mock/active.ts";
import type { CommentContext } from "../review/context.ts";
import { columnToFind, wordsBeside } from "./beside.ts";
import { consoleErrors, failedRequests } from "./logs.ts";
import { openingTag } from "./opening-tag.ts";
import type { Recorder } from "./recorder.ts";
import { rulesOf } from "./rules/rules.ts";
import { scrubText, scrubUrl } from "./scrub.ts";
import { secretsOnPage } from "./secrets.ts";
import { stepsTo } from "./steps.ts";
import { backgroundBehind, stylesOf } from "./styles.ts";

/** Of a comment's 24,000 characters, this leaves 8,000 for its text and 7,000 for its anchor and the rest. */
const MAX_CONTEXT_CHARS = 9_000;
const MAX_URL_CHARS = 2_000;
const MAX_OPTION_CHARS = 120;
const MAX_REGIONS = 3;
const REGIONS = "dialog,[role=dialog],[role=alertdialog],aside,[role=complementary],nav,[role=navigation]";
const ROLES: Record<string, string> = { aside: "complementary", nav: "navigation" };

const round = (pixels: number) => Math.round(pixels * 10) / 10;

/** The page's own address, without what Maple adds to it. */
function pageUrl(href: string, scrub: (text: string) => string): string {
  const own = href.replace(/([?&#])maple-(mock|comment|solo|bridge|session)=[^&#]*/g, "$1\0");
  // Only the values, since a private word that is also in the path would cost the comment its page.
  const url = scrubUrl(own.replace(/\0&/g, "").replace(/[?&#]\0/g, "")).replace(/(?<==)[^&#]+/g, scrub);
  return url.length > MAX_URL_CHARS ? head(url.replace(/[?#].*/, ""), MAX_URL_CHARS) : url;
}

/** The dialogs and side panels around an element, since their width explains its layout better than the window's. */
function regionsAround(element: Element): CommentContext["regions"] {
  const regions = [];
  for (let at: Element | null = element; at && regions.length < MAX_REGIONS; at = parentOf(at)) {
    if (!at.matches(REGIONS)) continue;
    const label = !isPrivate(at) && at.ariaLabel;
    const role = head(at.role ?? ROLES[at.localName] ?? at.localName, 40);
    regions.push({ role, ...(label && { label: head(label, 60) }), width: Math.round(viewportBox(at).width) });
  }
  return regions;
}

function shownOption(element: Element): string | undefined {
  const option = element.localName === "select" ? (element as HTMLSelectElement).selectedOptions[0] : undefined;
  return option && !isPrivate(option) ? option.label : undefined;
}

function aboutElement(element: Element, scrub: (text: string) => string): CommentContext {
  const { x, y, width, height } = viewportBox(element);
  const beside = wordsBeside(element);
  const option = shownOption(element);
  return {
    box: { x: round(x), y: round(y), width: round(width), height: round(height) },
    styles: stylesOf(element),
    background: backgroundBehind(element),
    element: openingTag(element, scrub),
    column: columnToFind(element),
    beside: beside && scrub(beside),
    option: option && head(scrub(option), MAX_OPTION_CHARS),
    ...rulesOf(element, scrub),
    hovered: element.matches(":hover"),
    regions: regionsAround(element),
  };
}

/** The conditions under which the reviewer sees the page now, scrubbed, and small enough to go with any comment. */
export function captureContext(recorder: Recorder, element?: Element | null): CommentContext {
  let secrets: string[] | undefined;
  function scrub(text: string) {
    // Finding them reads the whole page, which a comment on the whole page can be spared.
    secrets ??= secretsOnPage(recorder);
    return scrubText(text, secrets);
  }
  const url = pageUrl(location.href, scrub);
  const taken = stepsTo(recorder, element ?? undefined, scrub);
  const errors = consoleErrors(recorder, scrub);
  const failed = failedRequests(recorder, scrub);
  const fixed = {
    url,
    viewportWidth: innerWidth,
    viewportHeight: innerHeight,
    contentWidth: document.documentElement.clientWidth,
    devicePixelRatio,
    colorScheme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
    locale: navigator.language,
    scroll: { x: round(scrollX), y: round(scrollY) },
    mock: activeMock(),
    ...(element && aboutElement(element, scrub)),
  };
  for (;;) {
    const startUrl = taken[0] && pageUrl(taken[0].url, scrub);
    const fields = Object.entries({
      ...fixed,
      consoleErrors: errors,
      failedRequests: failed,
      startUrl: startUrl !== url && startUrl,
      steps: taken.map(({ step }) => step),
    });
    const context = Object.fromEntries(fields.filter(([, value]) => (Array.isArray(value) ? value.length : value)));
    const [largest = []] = [errors, failed, taken].sort((a, b) => JSON.stringify(b).length - JSON.stringify(a).length);
    if (JSON.stringify(context).length <= MAX_CONTEXT_CHARS || !largest.shift()) return context;
  }
}
