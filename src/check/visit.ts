import type { Guards } from "../replay/guards.ts";
import { ask } from "../replay/in-page.ts";
import type { ServedBuild } from "../replay/page/build.ts";
import type { MapleError } from "../review/error.ts";
import type { CheckCondition } from "../review/finding.ts";
import type { Recipe } from "../review/recipe.ts";
import {
  ALL_CONDITIONS,
  DATA_STATES,
  type DataState,
  isSameCondition,
  recipeFor,
  THEMES,
  WINDOW_NAMES,
  type WindowName,
} from "./conditions.ts";
import { askCheck } from "./in-page.ts";
import { missedData } from "./missed-data.ts";
import { assertReached, lackOfData, type PageArrival, refusedSession, signOfLogin } from "./obstacles.ts";
import { pageLabel, pagePattern } from "./page-pattern.ts";
import type { CheckTab, Destination, Loading } from "./tab.ts";
import { trafficWithout } from "./traffic.ts";

/** What a visit has learned so far. It is kept outside the visit, which may be cut short. */
export interface VisitNotes {
  /** The conditions in which nothing is known of the page yet, or in which it showed nothing. */
  unseen: CheckCondition[];
  links: string[];
  /** Whether the page reads any data in the browser, which is all that the mock can reshape. */
  hasData?: boolean;
  /** For each call, whether its answer has a list with rows in it. */
  hasRows: Record<string, boolean>;
  /** Whether the app said that nobody is signed in, whatever login it was opened with. */
  isSignedOut?: boolean;
  app?: string | undefined;
  build?: ServedBuild;
  hints: string[];
}

export interface VisitPlan extends Destination {
  /** The flags and the identity to keep in every state. */
  recipe?: Recipe | undefined;
  /** The paths of requests that the page is to be checked without, if they get no answer. */
  without?: string[] | undefined;
  progress(message: string): void;
}

interface Means {
  tab: CheckTab;
  guards: Guards;
  look(condition: CheckCondition): Promise<boolean>;
}

/** Why a mocked state says nothing about the page, if so. */
function obstacleIn(url: string, arrival: PageArrival): string | undefined {
  const { facts, traffic } = arrival;
  if (signOfLogin(url, arrival)) return "asks for a login";
  return facts.isLoading && traffic.thrown.length === 0 ? "keeps loading" : undefined;
}

/**
 * Takes a page through every condition. Each state of the data needs a load, and so does each width, which scripts read
 * once. It throws if the page cannot be checked, and gives an error if only a part of it could be.
 */
export async function visitConditions(
  plan: VisitPlan,
  { tab, guards, look }: Means,
  notes: VisitNotes,
): Promise<MapleError | undefined> {
  const { page } = tab;
  const calls = new Set<string>();
  const realLoads: { loading: Loading; arrival: PageArrival }[] = [];
  let incomplete: MapleError | undefined;

  function hint(text: string) {
    if (!notes.hints.includes(text)) notes.hints.push(text);
  }
  const isUnseen = (condition: CheckCondition) => notes.unseen.some((each) => isSameCondition(each, condition));
  function markSeen(condition: CheckCondition) {
    notes.unseen = notes.unseen.filter((each) => !isSameCondition(each, condition));
  }
  /** For a state that leaves the page's data as it is. */
  function takeAsReal(width: WindowName, data: DataState) {
    for (const theme of THEMES) if (!isUnseen({ width, theme, data: "real" })) markSeen({ width, theme, data });
  }

  async function arrive(loading: Loading): Promise<PageArrival> {
    const loaded = await tab.load(loading);
    const [facts, signs] = await Promise.all([
      askCheck(page, "pageFacts", undefined),
      ask(page, "signInSigns", undefined),
    ]);
    const traffic = trafficWithout(tab.traffic(), plan.without ?? []);
    return { ...loaded, facts, signs, traffic, leftFor: guards.left[0], blocked: [...guards.blocked] };
  }

  async function noteRealPage(arrival: PageArrival) {
    assertReached(plan, arrival);
    incomplete ??= lackOfData(plan.url, arrival);
    if (pagePattern(arrival.arrivedAt) !== pagePattern(plan.url))
      hint(`It leads to ${pageLabel(arrival.arrivedAt)}, which was checked in its place.`);
    notes.isSignedOut ||= !!refusedSession(arrival);
    for (const key of arrival.facts.calls) calls.add(key);
    notes.links = [...new Set([...notes.links, ...arrival.facts.links])];
    notes.app ??= await ask(page, "servedApp", undefined);
    notes.build ??= await ask(page, "servedBuild", false);
  }

  async function visit(width: WindowName, data: DataState, recipe: Recipe | undefined) {
    plan.progress(`${width}, ${data} data`);
    const loading: Loading = { width, theme: "light", recipe };
    const arrival = await arrive(loading);
    const { facts, failedStep } = arrival;
    const keys = recipe?.calls.map(({ key }) => key) ?? [];
    const reshaped = keys.filter((key) => !facts.untouched.includes(key));
    if (data === "many")
      for (const key of keys) notes.hasRows[key] ||= reshaped.includes(key) && facts.calls.includes(key);

    if (data === "real") {
      await noteRealPage(arrival);
      realLoads.push({ loading, arrival });
    }
    const obstacle = data !== "real" && obstacleIn(plan.url, arrival);
    if (obstacle) return hint(`With ${data} data the page ${obstacle}, so that was not checked.`);
    const lacksData = !!lackOfData(plan.url, arrival);
    if (lacksData && !incomplete)
      hint(`With ${data} data some of the page's requests fail, so that was checked only in part.`);
    if (data !== "real" && reshaped.length === 0 && !lacksData) return takeAsReal(width, data);
    // With no rows there is no row to press, and that is no failure.
    const wasStopped = failedStep && data !== "empty" && data !== "error";
    if (wasStopped) hint(`On a ${width} with ${data} data, the check stopped before the step ${failedStep}.`);

    for (const theme of THEMES) {
      await tab.showTheme({ width, theme, recipe });
      const hasContent = await look({ width, theme, data });
      if (hasContent && !wasStopped && !lacksData) markSeen({ width, theme, data });
    }
  }

  const around = plan.recipe && { ...plan.recipe, calls: [] };
  for (const data of DATA_STATES) {
    const recipe = data === "real" ? around : recipeFor(data, [...calls], around);
    for (const width of WINDOW_NAMES) {
      if (data === "real" || recipe) await visit(width, data, recipe);
      else takeAsReal(width, data);
    }
  }
  notes.hasData = !!recipeFor("empty", [...calls]);
  if (incomplete) return incomplete;

  // No condition counts as seen until it is known that the page lacks nothing, since time may run out first.
  const { unseen } = notes;
  notes.unseen = ALL_CONDITIONS;
  const missed = await missedData(plan.url, realLoads, { tab, guards });
  if (!missed) notes.unseen = unseen;
  return missed;
}
