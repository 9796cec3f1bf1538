import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import type { Anchor } from "../review/anchor.ts";
import type { BrowserState } from "../review/browser-state.ts";
import type { CommentContext, Shown } from "../review/context.ts";
import type { ReplayTarget } from "./address.ts";
import { shownTo } from "./conditions.ts";
import { ask } from "./in-page.ts";
import { type ReachedPage, signOfWall } from "./login-wall.ts";
import { loginWall } from "./open.ts";
import type { SignInSigns } from "./page/sign-in.ts";
import { holdRenewals } from "./renewals.ts";

/** The points in a replay at which the reviewer's conditions and login are set up and checked. */
export interface Stage {
  beforeOpening(page: Page): Promise<void>;
  beforeSteps(page: Page): Promise<void>;
  /** Once the element has had its time to appear, since an app may apply its theme no sooner. */
  beforeLooking(page: Page): Promise<void>;
  /** Throws if a login stands in the way. */
  afterLooking(page: Page, seen: ReachedPage["seen"], leftFor: string | undefined): Promise<void>;
  beforeClosing(): Promise<void>;
}

/** What a stage has learned of the page. */
export interface Observed {
  /** What the page showed by itself, and once its root had been given the reviewer's theme and direction. */
  own: Shown;
  now: Shown;
  signs?: SignInSigns;
  heldRenewal: boolean;
  refused?: string;
  /** The browser's state before the first step, and at the end. */
  loaded?: BrowserState;
  final?: BrowserState | undefined;
}

interface Setting {
  target: ReplayTarget;
  context: CommentContext;
  anchor: Anchor | undefined;
  state: BrowserState;
  holdsRenewals: boolean;
}

/** A page whose script never yields must not keep its browser open. */
const READ_TIMEOUT_MS = 3_000;

export async function stateOf(page: Page, origin: string, withDatabases: boolean): Promise<BrowserState> {
  const { hostname } = new URL(origin);
  const [cookies, storage] = await Promise.all([page.context().cookies(), ask(page, "readStorage", withDatabases)]);
  const own = cookies.filter(({ domain }) => domain.replace(/^\./, "") === hostname);
  return { ...storage, cookie: own.map(({ domain, partitionKey, ...cookie }) => cookie) };
}

/** Runs in the page, before its scripts. A reload finds the tab's storage filled, and leaves it alone. */
export function fillSessionStorage({ origin, items }: { origin: string; items: BrowserState["sessionStorage"] }) {
  const FILLED = "maple-replay";
  if (location.origin !== origin || sessionStorage.getItem(FILLED)) return;
  for (const { name, value } of [...items, { name: FILLED, value: "1" }]) sessionStorage.setItem(name, value);
}

export function stageFor(setting: Setting): { stage: Stage; observed: Observed } {
  const { target, context, state } = setting;
  const { origin } = target;
  const observed: Observed = { own: {}, now: {}, heldRenewal: false };
  let opened: Page | undefined;
  const stage: Stage = {
    async beforeOpening(page) {
      opened = page;
      page.on("response", (response) => {
        if (response.status() === 401) observed.refused ??= response.url();
      });
      if (state.sessionStorage.length)
        await page.addInitScript(fillSessionStorage, { origin, items: state.sessionStorage });
      if (!setting.holdsRenewals) return;
      await holdRenewals(page, () => {
        observed.heldRenewal = true;
      });
    },
    async beforeSteps(page) {
      if (context.steps?.length) observed.loaded = await stateOf(page, origin, false);
    },
    async beforeLooking(page) {
      Object.assign(observed, await ask(page, "matchConditions", shownTo(context)));
    },
    async afterLooking(page, seen, leftFor) {
      const signs = await ask(page, "signInSigns", undefined);
      observed.signs = signs;
      const { refused } = observed;
      const sign = signOfWall(setting, { url: page.url(), signs, seen, leftFor, refused });
      if (sign) throw loginWall(target, sign);
    },
    async beforeClosing() {
      if (!opened) return;
      const late = sleep(READ_TIMEOUT_MS, undefined, { ref: false });
      observed.final = await Promise.race([
        stateOf(opened, origin, state.indexedDB.length > 0).catch(() => undefined),
        late,
      ]);
    },
  };
  return { stage, observed };
}
