import type { Guards } from "../replay/guards.ts";
import { shortAddress } from "../replay/open.ts";
import { MapleError } from "../review/error.ts";
import { type DeniedRequest, deniedRequests } from "./denied.ts";
import { askCheck } from "./in-page.ts";
import { madeUpText, makeUpAnswers } from "./made-up-answers.ts";
import { type PageArrival, refusedSession } from "./obstacles.ts";
import type { AnswerForm, AnswerUse } from "./page/answer-use.ts";
import { pageLabel } from "./page-pattern.ts";
import type { CheckTab, Loading } from "./tab.ts";

/** The codes of the errors for a page that was seen only in part. What was found on it still stands. */
export const PARTLY_SEEN = ["part_blocked", "part_refused"];

/** Each costs a load, so the next is tried only if the app got as far as `nextIf` with an answer, and then left it. */
const FORMS: { form: AnswerForm; nextIf?: AnswerUse }[] = [
  { form: { code: 0, status: "ok", objectLevels: 0 }, nextIf: "parsed" },
  { form: { code: 200, status: "success", objectLevels: 1 }, nextIf: "unwrapped" },
  { form: { code: 0, status: "ok", objectLevels: 2 } },
];
/** Such services read their answers for their own ends, so for them only a change of the page counts. */
const TELEMETRY = /\b(analytics|telemetry|track(ing)?|collect|beacon|ingest|rum|vitals|insights|traces|pageviews?)\b/i;

interface Miss {
  request: Pick<DeniedRequest, "method" | "url" | "status">;
  evidence: string;
}

interface Fate {
  request: DeniedRequest;
  uses: AnswerUse[];
  isShown: boolean;
}

type Trouble = PageArrival["facts"]["trouble"];

function evidenceFor({ request, uses, isShown }: Fate, trouble: Trouble): string | undefined {
  if (isShown) return "the page shows what that answers";
  if (TELEMETRY.test(new URL(request.url).pathname)) return undefined;
  if (request.isOwnSite && uses.includes("used")) return "the page reads what that answers";
  const isAwaited = request.isOwnSite ? request.isOpaque || uses.length > 0 : uses.includes("used");
  return trouble && isAwaited ? `the page shows ${trouble}` : undefined;
}

/** Loads the page again with a made-up answer to each denied request, and sees whether it does anything with one. */
async function tryAnswers(tab: CheckTab, loading: Loading, denied: DeniedRequest[], trouble: Trouble) {
  const keys = denied.map(({ key }) => key);
  const texts = keys.map((_, index) => madeUpText(index));
  for (const { form, nextIf } of FORMS) {
    const stop = await makeUpAnswers(tab.page, keys, form);
    await tab.load(loading).finally(stop);
    const found = await askCheck(tab.page, "fateOfAnswers", texts);
    const fates = denied.map((request, index) => ({ request, uses: [], isShown: false, ...found[index] }));
    const misses = fates.flatMap((fate): Miss[] => {
      const evidence = evidenceFor(fate, trouble);
      return evidence ? [{ request: fate.request, evidence }] : [];
    });
    if (misses.length > 0) return misses;
    if (trouble && !(await askCheck(tab.page, "troubleShown", undefined)))
      return denied.map((request) => ({ request, evidence: `the page shows ${trouble} without that` }));
    if (!found.some(({ uses }) => nextIf && uses.includes(nextIf))) break;
  }
  return [];
}

function partlySeen(url: string, [first, ...others]: [Miss, ...Miss[]]): MapleError {
  const describe = ({ request: { method, url, status } }: Miss) =>
    status ? `${shortAddress(url)} answers ${status}` : `Maple blocked ${method} ${shortAddress(url)}`;
  const also = others.length > 0 ? ` Also, ${others.slice(0, 3).map(describe).join(", and ")}.` : "";
  const problem = `The page at ${pageLabel(url)} was checked only in part: ${describe(first)}, and ${first.evidence}.${also}`;
  const fix = first.request.status
    ? "Ask the developer for a login that may read that, in MAPLE_STORAGE_STATE."
    : "If the page only reads with that, ask the developer to name it in MAPLE_REPLAY_READS. Do not set that yourself.";
  return new MapleError(first.request.status ? "part_refused" : "part_blocked", { kind: "unavailable", problem, fix });
}

/**
 * Gives an error if the page needs an answer that it was denied. Its address does not tell a search from a beacon, but
 * what the app does with an answer does. `loads` are the page's loads with real data. This spoils the tab for looking.
 */
export async function missedData(
  url: string,
  loads: { loading: Loading; arrival: PageArrival }[],
  { tab, guards }: { tab: CheckTab; guards: Guards },
): Promise<MapleError | undefined> {
  const tried = new Set<string>();
  const blocked = new Set(guards.blocked);
  try {
    for (const { loading, arrival } of loads) {
      const denied = deniedRequests(arrival).filter(({ key }) => !tried.has(key) && tried.add(key));
      const { trouble } = arrival.facts;
      const misses = denied.length > 0 ? await tryAnswers(tab, loading, denied, trouble) : [];
      const session = refusedSession(arrival);
      if (session && trouble === "an error")
        misses.push({ request: { method: "GET", ...session }, evidence: "the page shows an error" });
      const [first, ...others] = misses;
      if (first) return partlySeen(url, [first, ...others]);
    }
    return undefined;
  } finally {
    // What the app sends after a made-up answer is not what it really sends.
    for (const each of guards.blocked) if (!blocked.has(each)) guards.blocked.delete(each);
  }
}
