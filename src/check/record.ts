import { setTimeout as sleep } from "node:timers/promises";
import type { CDPSession } from "playwright-core";
import { scrubText } from "../capture/scrub.ts";
import { ask } from "../replay/in-page.ts";
import type { Step } from "../review/context.ts";
import { oneLine } from "../review/describe.ts";
import type { CheckCondition } from "../review/finding.ts";
import { wideHash } from "../review/quick-hash.ts";
import type { Image } from "../stores/store.ts";
import { isSameCondition } from "./conditions.ts";
import { type CheckFinding, gatherFindings } from "./finding.ts";
import { askCheck, loadAxe } from "./in-page.ts";
import type { Verdicts } from "./page/look.ts";
import type { Sighting } from "./page/traces.ts";
import { pagePattern } from "./page-pattern.ts";
import type { CheckTab } from "./tab.ts";
import { isPagesOwn, placeOfError, sightingOfError, type ThrowPlace } from "./thrown.ts";

export interface RecordOptions {
  url: string;
  steps?: Step[] | undefined;
  /** False for a page that is only there to compare with. */
  takesPictures: boolean;
  /** Those of the findings that this check will be compared with. */
  knownFacets?: Set<string> | undefined;
  /** Gives a thrown error's place as `path:line:column` from the repository's root, if that file is there. */
  sourceOf(place: ThrowPlace, app: string | undefined): Promise<string | undefined>;
}

/** A sighting, with its index among the page's faults, or else the error that it stands for. */
type Seen = Sighting & { index?: number; error?: Error };

/** How long after a look at a page in motion a second one is taken. */
const SECOND_LOOK_MS = 300;
/** Past this the page is mostly photographs, which JPEG suits. */
const MAX_PNG_BYTES = 600_000;
const MAX_ERROR_CHARS = 200;

/** Playwright's own screenshot waits for fonts and frames again, which here would take most of a check's time. */
async function photograph(session: CDPSession): Promise<Image> {
  const take = async (format: "png" | "jpeg") => {
    const { data } = await session.send("Page.captureScreenshot", { format, optimizeForSpeed: true });
    return new Uint8Array(Buffer.from(data, "base64"));
  };
  const png = await take("png");
  return png.length > MAX_PNG_BYTES
    ? { bytes: await take("jpeg"), contentType: "image/jpeg" }
    : { bytes: png, contentType: "image/png" };
}

function blankPage(url: string): Sighting {
  const trace = wideHash(`blank-page ${pagePattern(url)}`);
  const message = "The page is blank: it shows no text, picture or control.";
  return { rule: "blank-page", message, causes: [trace], traces: { exact: [trace], alike: [], spot: [] } };
}

/** Gathers a page's findings over all the looks at it. */
export async function recordFindings({ page, traffic }: CheckTab, blocked: Set<string>, options: RecordOptions) {
  const { url, steps, takesPictures, knownFacets } = options;
  const session = await page.context().newCDPSession(page);
  const gathered = gatherFindings();
  const showsOldUse = new Set<CheckFinding>();
  const landmarks = new Set<string>();
  let verdicts: Verdicts = { axe: {}, design: {} };

  async function lookOnce({ width, data }: CheckCondition) {
    const { failedImages, refusedImages } = traffic();
    const about = { isPhone: width === "phone", hasMadeUpData: data === "long" || data === "many" };
    for (;;) {
      const answer = await askCheck(page, "look", { ...about, verdicts, failedImages, refusedImages });
      if ("sightings" in answer) return answer;
      await loadAxe(page);
    }
  }

  /** What a script is still moving may be wrong for a moment, so there a fault has to be seen twice. */
  async function lookSteadily(condition: CheckCondition) {
    const first = await lookOnce(condition);
    if (first.sightings.length === 0 || (await ask(page, "stillness", 0))) return first;
    await sleep(SECOND_LOOK_MS);
    const second = await lookOnce(condition);
    const before = new Set(first.sightings.flatMap(({ causes }) => causes));
    return { ...second, isPassing: ({ causes }: Sighting) => !causes.some((cause) => before.has(cause)) };
  }

  async function errorsSeen(isBlank: boolean): Promise<Seen[]> {
    const errors = traffic().thrown.filter((error) => isPagesOwn(error, blocked.size > 0));
    if (errors.length === 0) return [];
    const texts = await ask(
      page,
      "scrubLogged",
      errors.map((error) => String(error).slice(0, 5_000)),
    );
    return errors.map((error, at) => ({
      ...sightingOfError(oneLine(scrubText(texts[at] ?? ""), MAX_ERROR_CHARS), error, { url, isBlank }),
      error,
    }));
  }

  async function describe({
    index,
    error,
  }: Seen): Promise<Pick<CheckFinding, "anchor" | "context" | "picture" | "landmarks">> {
    if (!takesPictures) return { anchor: {}, context: {}, picture: undefined, landmarks: [] };
    const { anchor, context, landmarks: own } = await askCheck(page, "present", index);
    const picture = await photograph(session);
    const place = error && (await placeOfError(page, error));
    const source = place && (await options.sourceOf(place, context.app));
    const withSteps = steps?.length ? { ...context, steps, startUrl: url } : context;
    // With only a `place`, the anchor still stands for the whole page, and an agent still gets the code.
    return { anchor: source ? { place: { source } } : anchor, context: withSteps, picture, landmarks: own };
  }

  /** Adds a sighting to its finding. True if that took a picture, which shows a new use of a value if there is one. */
  async function record(seen: Seen, condition: CheckCondition): Promise<boolean> {
    const { rule, message, causes, traces, selector, use } = seen;
    const facets = use ? [rule, use] : [rule];
    const occurrences = {
      facets,
      conditions: [condition],
      pages: [url],
      selectors: selector ? [selector] : [],
      causes,
      traces,
    };
    const isNews = !knownFacets || facets.some((facet) => !knownFacets.has(facet));
    const known = gathered.extend(occurrences);
    if (known && !(isNews && showsOldUse.has(known))) return false;
    const shown = await describe(seen);
    const finding = known ?? gathered.add({ rule, message, ...occurrences, ...shown });
    if (known) {
      const others = known.conditions.filter((each) => !isSameCondition(each, condition));
      Object.assign(known, shown, { message, conditions: [condition, ...others] });
    }
    if (isNews || !use) showsOldUse.delete(finding);
    else showsOldUse.add(finding);
    return takesPictures;
  }

  /** Looks at the page as it is now. False if it is blank, and so can show no other fault. */
  async function look(condition: CheckCondition): Promise<boolean> {
    const answer = await lookSteadily(condition);
    ({ verdicts } = answer);
    for (const landmark of answer.landmarks) landmarks.add(landmark);
    const isPassing = "isPassing" in answer ? answer.isPassing : () => false;
    const errors = await errorsSeen(answer.isBlank);
    const seen: Seen[] = [
      ...answer.sightings.map((sighting, index) => ({ ...sighting, index })).filter((each) => !isPassing(each)),
      ...errors,
      ...(answer.isBlank && errors.length === 0 ? [blankPage(url)] : []),
    ];
    let hasPresented = false;
    for (const each of seen) hasPresented = (await record(each, condition)) || hasPresented;
    if (hasPresented) await askCheck(page, "endPresenting", undefined);
    return !answer.isBlank;
  }

  return { look, findings: gathered.list, landmarks };
}
