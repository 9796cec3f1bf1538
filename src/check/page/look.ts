import type Axe from "axe-core";
import { type AxeVerdicts, askAxe, axeQuestions } from "./accessibility.ts";
import { type DesignVerdicts, findOffTokens } from "./design.ts";
import { surveyDrawn } from "./drawn.ts";
import type { PageFault } from "./fault.ts";
import { kindOf } from "./kind.ts";
import { landmarksOfPage } from "./landmarks.ts";
import { findLayoutFaults } from "./layout.ts";
import { findMotion, finishMotion } from "./motion.ts";
import { findBrokenImages, findRawValues, hasContent } from "./states.ts";
import { type Sighting, sightingOf } from "./traces.ts";

/** What the earlier looks at a page have learned. It outlives the page's loads, so Node keeps it. */
export interface Verdicts {
  axe: AxeVerdicts;
  design: DesignVerdicts;
}

export interface LookRequest {
  isPhone: boolean;
  /** The mock makes up ids and names, and an image whose address is built from one cannot load. */
  hasMadeUpData: boolean;
  verdicts: Verdicts;
  failedImages: string[];
  refusedImages: string[];
}

export type LookAnswer =
  { needsAxe: true } | { sightings: Sighting[]; verdicts: Verdicts; isBlank: boolean; landmarks: string[] };

/** Enough of a list's rows to know the finding again when some of them have changed. */
const MAX_OF_ONE_CAUSE = 12;

/** The faults behind the last answer's sightings, in the same order. */
export let lastFaults: PageFault[] = [];

function withoutRepeats(faults: PageFault[]): PageFault[] {
  const counts = new Map<string, number>();
  return faults.filter(({ rule, at, value }) => {
    const sort = `${rule} ${value} ${at?.element.getAttribute("data-maple-src")} ${at && kindOf(at)}`;
    counts.set(sort, (counts.get(sort) ?? 0) + 1);
    return (counts.get(sort) ?? 0) <= MAX_OF_ONE_CAUSE;
  });
}

/** Applies every rule to the page as it is now. If that takes axe and the page lacks it, it says only that. */
export async function look(request: LookRequest): Promise<LookAnswer> {
  const { isPhone, hasMadeUpData, verdicts, failedImages, refusedImages } = request;
  finishMotion();
  const all = surveyDrawn();
  const questions = axeQuestions(all, isPhone);
  const open = questions.filter(({ sort }) => verdicts.axe[sort] === undefined);
  const axe: typeof Axe | undefined = Reflect.get(window, Symbol.for("maple.axe"));
  if (open.length > 0 && !axe) return { needsAxe: true };

  const design = findOffTokens(all, verdicts.design);
  const faults = [
    ...findLayoutFaults(all),
    ...findRawValues(all),
    ...(hasMadeUpData ? [] : findBrokenImages(all, failedImages, refusedImages)),
  ];
  if (axe && open.length > 0) Object.assign(verdicts.axe, await askAxe(axe, open));
  for (const { sort, drawn } of questions) {
    const verdict = verdicts.axe[sort];
    if (verdict) faults.push({ ...verdict, at: drawn });
  }
  if (design.hasTokens) faults.push(...design.faults, ...findMotion(all));
  lastFaults = withoutRepeats(faults);
  return {
    sightings: lastFaults.map(sightingOf),
    verdicts,
    isBlank: !hasContent(all),
    landmarks: landmarksOfPage(all),
  };
}
