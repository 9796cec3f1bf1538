import type { Guards } from "../replay/guards.ts";
import { ask } from "../replay/in-page.ts";
import { shortAddress } from "../replay/open.ts";
import type { ServedBuild } from "../replay/page/build.ts";
import type { CheckCondition } from "../review/finding.ts";
import type { Recipe } from "../review/recipe.ts";
import {
  DATA_STATES,
  type DataState,
  isSameCondition,
  recipeFor,
  THEMES,
  WINDOW_NAMES,
  type WindowName,
} from "./conditions.ts";
import { askCheck } from "./in-page.ts";
import { assertReached, type PageArrival, signOfLogin } from "./obstacles.ts";
import type { CheckTab, Destination, Loading } from "./tab.ts";

/** What a visit has learned so far. It is kept outside the visit, which may be cut short. */
export interface VisitNotes {
  /** The conditions in which nothing is known of the page yet, or in which it showed nothing. */
  unseen: CheckCondition[];
  links: string[];
  /** Whether the page reads any data in the browser, which is all that the mock can reshape. */
  hasData?: boolean;
  /** For each call, whether its answer has a list with rows in it. */
  hasRows: Record<string, boolean>;
  app?: string | undefined;
  build?: ServedBuild;
  hints: string[];
}

export interface VisitPlan extends Destination {
  /** The flags and the identity to keep in every state. */
  recipe?: Recipe | undefined;
  progress(message: string): void;
}

interface Means {
  tab: CheckTab;
  guards: Guards;
  look(condition: CheckCondition): Promise<boolean>;
}

/** Takes a page through every condition. Each state of the data needs a load, and so does each width, which scripts read once. */
export async function visitConditions(plan: VisitPlan, { tab, guards, look }: Means, notes: VisitNotes): Promise<void> {
  const { page } = tab;
  const calls = new Set<string>();
  const hint = (text: string) => notes.hints.includes(text) || notes.hints.push(text);
  function markSeen(width: string, data: string, themes: readonly string[] = THEMES) {
    notes.unseen = notes.unseen.filter(
      (each) => !themes.some((theme) => isSameCondition(each, { width, theme, data })),
    );
  }

  async function arrive(loading: Loading): Promise<PageArrival> {
    const loaded = await tab.load(loading);
    const [facts, signs] = await Promise.all([
      askCheck(page, "pageFacts", undefined),
      ask(page, "signInSigns", undefined),
    ]);
    return { ...loaded, facts, signs, traffic: tab.traffic(), leftFor: guards.left[0], blocked: [...guards.blocked] };
  }

  async function noteRealPage(arrival: PageArrival) {
    assertReached(plan, arrival);
    const failed = arrival.traffic.reads.find(({ status }) => status === 0 || status >= 500);
    if (failed)
      hint(`Some of its data does not load (${shortAddress(failed.url)}), so what that draws was not checked.`);
    for (const key of arrival.facts.calls) calls.add(key);
    notes.links = [...new Set([...notes.links, ...arrival.facts.links])];
    notes.app ??= await ask(page, "servedApp", undefined);
    notes.build ??= await ask(page, "servedBuild", false);
  }

  async function visit(width: WindowName, data: DataState, recipe: Recipe | undefined) {
    plan.progress(`${width}, ${data} data`);
    const arrival = await arrive({ width, theme: "light", recipe });
    const { facts, failedStep } = arrival;
    for (const { key } of data === "many" ? (recipe?.calls ?? []) : [])
      notes.hasRows[key] ||= !facts.untouched.includes(key) && facts.calls.includes(key);
    if (data === "real") await noteRealPage(arrival);
    else if (signOfLogin(plan.url, arrival))
      return hint(`With ${data} data the page asks for a login, so that was not checked.`);
    else if (data !== "error" && recipe?.calls.every(({ key }) => facts.untouched.includes(key)))
      return markSeen(width, data);
    else if (facts.isBare && facts.isLoading && arrival.traffic.thrown.length === 0) {
      return hint(`With ${data} data the page keeps loading, so that was not checked.`);
    }
    // With no rows there is no row to press, and that is no failure.
    const wasStopped = failedStep && data !== "empty" && data !== "error";
    if (wasStopped) hint(`On a ${width} with ${data} data, the check stopped before the step ${failedStep}.`);
    for (const theme of THEMES) {
      await tab.showTheme({ width, theme, recipe });
      if ((await look({ width, theme, data })) && !wasStopped) markSeen(width, data, [theme]);
    }
  }

  const around = plan.recipe && { ...plan.recipe, calls: [] };
  for (const data of DATA_STATES) {
    const recipe = data === "real" ? around : recipeFor(data, [...calls], around);
    for (const width of WINDOW_NAMES) {
      // A page that reads no data is the same in every state.
      if (data !== "real" && !recipe) {
        const real = (theme: string) =>
          notes.unseen.some((each) => isSameCondition(each, { width, theme, data: "real" }));
        markSeen(
          width,
          data,
          THEMES.filter((theme) => !real(theme)),
        );
      } else await visit(width, data, recipe);
    }
  }
  notes.hasData = !!recipeFor("empty", [...calls]);
}
