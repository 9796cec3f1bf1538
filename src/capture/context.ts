import { isPrivate } from "../anchor/private.ts";
import { excerpt, head } from "../anchor/text.ts";
import { parentOf, viewportBox } from "../anchor/tree.ts";
import { currentTap } from "../mock/current-tap.ts";
import type { CommentContext } from "../review/context.ts";
import { thisApp } from "./app.ts";
import { columnToFind, wordsBeside } from "./beside.ts";
import { consoleErrors, failedRequests } from "./logs.ts";
import { openingTag } from "./opening-tag.ts";
import { pageUrl } from "./page-url.ts";
import { storedPreferences } from "./preferences.ts";
import type { Recorder } from "./recorder.ts";
import { rulesOf } from "./rules/rules.ts";
import { type Scrub, scrubText } from "./scrub.ts";
import { secretsOnPage, withoutSecrets } from "./secrets.ts";
import { shownNow } from "./shown.ts";
import { stepsTo } from "./steps.ts";
import { backgroundBehind, stylesOf } from "./styles.ts";

/** Of a comment's 24,000 characters, this leaves 8,000 for its text and 7,000 for its anchor and the rest. */
const MAX_CONTEXT_CHARS = 9_000;
const MAX_ROLE_CHARS = 40;
const MAX_LABEL_CHARS = 60;
const MAX_OPTION_CHARS = 120;
const MAX_REGIONS = 3;
const REGIONS = "dialog,[role=dialog],[role=alertdialog],aside,[role=complementary],nav,[role=navigation]";
const ROLES: Record<string, string> = { aside: "complementary", nav: "navigation" };

const jsonLength = (value: unknown) => JSON.stringify(value).length;
const round = (pixels: number) => Math.round(pixels * 10) / 10;

/** The dialogs and side panels around an element, since their width explains its layout better than the window's. */
function regionsAround(element: Element): CommentContext["regions"] {
  const regions = [];
  for (let at: Element | null = element; at && regions.length < MAX_REGIONS; at = parentOf(at)) {
    if (!at.matches(REGIONS)) continue;
    const label = !isPrivate(at) && at.ariaLabel;
    const role = head(at.role ?? ROLES[at.localName] ?? at.localName, MAX_ROLE_CHARS);
    regions.push({
      role,
      ...(label && { label: excerpt(label, MAX_LABEL_CHARS) }),
      width: Math.round(viewportBox(at).width),
    });
  }
  return regions;
}

function shownOption(element: Element): string | undefined {
  const option = element.localName === "select" ? (element as HTMLSelectElement).selectedOptions[0] : undefined;
  return option && !isPrivate(option) ? option.label : undefined;
}

function aboutElement(element: Element, scrub: Scrub): CommentContext {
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
  const secrets = secretsOnPage(recorder);
  const scrub = (text: string) => scrubText(text, secrets);
  const url = pageUrl(location.href, scrub);
  const taken = stepsTo(recorder, element ?? undefined, scrub);
  const errors = consoleErrors(recorder, scrub);
  const failed = failedRequests(recorder, scrub);
  const fixed = {
    url,
    app: thisApp(),
    viewportWidth: innerWidth,
    viewportHeight: innerHeight,
    contentWidth: document.documentElement.clientWidth,
    devicePixelRatio,
    colorScheme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
    locale: navigator.language,
    shown: shownNow(),
    preferences: storedPreferences(),
    scroll: { x: round(scrollX), y: round(scrollY) },
    mock: currentTap()?.inForce,
    ...(element && aboutElement(element, scrub)),
  };

  function assemble(): CommentContext {
    const startUrl = taken[0] && pageUrl(taken[0].url, scrub);
    const fields = Object.entries({
      ...fixed,
      consoleErrors: errors,
      failedRequests: failed,
      startUrl: startUrl === url ? undefined : startUrl,
      steps: taken.map(({ step }) => step),
    });
    const filled = fields.filter(([, value]) => (Array.isArray(value) ? value.length : value));
    return withoutSecrets(Object.fromEntries(filled));
  }

  // While the context is too long, the longest of its three lists loses its oldest item.
  let context = assemble();
  while (jsonLength(context) > MAX_CONTEXT_CHARS) {
    const [longest] = [errors, failed, taken].sort((a, b) => jsonLength(b) - jsonLength(a));
    if (!longest?.length) break;
    longest.shift();
    context = assemble();
  }
  return context;
}
