import type { Browser } from "playwright-core";
import type { BrowserState } from "../review/browser-state.ts";
import type { Shown } from "../review/context.ts";
import { isMapleError, MapleError } from "../review/error.ts";
import { redactionIn } from "./address.ts";
import { stepsAfterSignIn } from "./login-wall.ts";
import { validPreferences, withPreferences } from "./preferences.ts";
import { isCloser, isReached, type Outcome, remediesFor, type Setup } from "./remedies.ts";
import { type Replayed, type ReplayPlan, replay } from "./replay.ts";
import { stageFor } from "./stage.ts";
import { EMPTY_STATE, secretsOf, storageStateAt, withChanges, withRenewals } from "./state.ts";
import { withoutSecrets } from "./without-secrets.ts";

/** The ways in which a replay can be signed in to the app. */
export interface ReplayLogin {
  /** The states to try, the likeliest first. It is called in the browser's turn, after earlier replays' renewals. */
  states(): Promise<BrowserState[]>;
  /** Set where a person's open tab has the same session. */
  isShared: boolean;
  /** Told what became of a state, since a token that the page has exchanged may not work again. */
  renewed(before: BrowserState, after: BrowserState): Promise<void>;
  /** What to do about a login wall, beside the usual. */
  cure?: string | undefined;
  /** The error for a state that the browser refuses. */
  refused?(): MapleError;
}

export interface FaithfulPlan extends Omit<ReplayPlan, "stage" | "storageState"> {
  login: ReplayLogin | undefined;
}

export interface FaithfulReplay extends Replayed {
  shown: Shown;
  /** Whether the page shows a sign-in and nothing else. */
  showsSignIn: boolean;
  /** Whether the page exchanged a token that an open tab holds too. */
  renewedSharedSession: boolean;
}

/** No further attempt starts that would end later than this, since a view as a whole has 50 s. */
const RETRY_WITHIN_MS = 35_000;

const isWall = (error: unknown): error is MapleError => isMapleError(error) && error.code === "login_wall";

/** Whether the page shows signs of having needed the renewal that it was kept from. */
function missedRenewal(outcome: Outcome, plan: FaithfulPlan): boolean {
  const { heldRenewal, refused, signs } = outcome.observed;
  return heldRenewal && (!isReached(outcome, plan) || !!refused || !!signs?.invites);
}

function explained(error: unknown, { context, login }: FaithfulPlan): unknown {
  if (!isWall(error)) return error;
  const problem = [error.problem, redactionIn(context)].filter(Boolean).join(" ");
  return new MapleError(error.code, {
    kind: error.kind,
    problem,
    fix: [login?.cure, error.fix].filter(Boolean).join(" "),
  });
}

function firstSetup(plan: FaithfulPlan, hasLogin: boolean): Setup {
  const { context, login } = plan;
  const steps = hasLogin ? stepsAfterSignIn(plan) : undefined;
  return {
    context: steps ? { ...context, steps, startUrl: undefined } : context,
    login: 0,
    holdsRenewals: !!login?.isShared,
    preferences: validPreferences(context.preferences),
  };
}

/**
 * Replays a comment with the reviewer's login, theme and language. Where the page does not come out as they had it,
 * it tries other setups, and gives the closest.
 */
export async function replayFaithfully(browser: Browser, plan: FaithfulPlan): Promise<FaithfulReplay> {
  const { target, anchor, login } = plan;
  const startedAt = Date.now();
  let states = (await login?.states()) ?? [];
  const secrets = states.flatMap(secretsOf);
  let renewedSharedSession = false;
  let longestMs = 0;
  const hasTime = () => !plan.signal.aborted && Date.now() - startedAt + longestMs < RETRY_WITHIN_MS;

  async function noteRenewals(before: BrowserState, { observed: { final, heldRenewal }, error }: Outcome) {
    if (!final || before === EMPTY_STATE) return;
    secrets.push(...secretsOf(final));
    // An app that could not sign in throws its tokens away, which is no renewal.
    if (heldRenewal || isWall(error)) return;
    states = states.map((state) => withRenewals(state, before, final));
    await login?.renewed(before, final);
  }

  async function attempt(setup: Setup): Promise<Outcome> {
    const { context, holdsRenewals, defaults = EMPTY_STATE } = setup;
    const own = states[setup.login] ?? EMPTY_STATE;
    const recorded = withPreferences(withChanges(defaults, EMPTY_STATE, own), setup.preferences);
    const state = setup.rewind?.(recorded) ?? recorded;
    const { stage, observed } = stageFor({ target, context, anchor, state, holdsRenewals });
    const outcome: Outcome = { setup, recorded, observed };
    const began = Date.now();
    try {
      outcome.replayed = await replay(browser, {
        ...plan,
        context,
        stage,
        storageState: storageStateAt(target.origin, state),
      });
    } catch (error) {
      // Playwright's message may quote the state.
      const isRefused = !isMapleError(error) && /newContext.*(cookie|storage)/is.test(String(error));
      outcome.error = (isRefused && login?.refused?.()) || error;
    }
    longestMs = Math.max(longestMs, Date.now() - began);
    await noteRenewals(own, outcome);
    return outcome;
  }

  let best = await attempt(firstSetup(plan, states.length > 0));
  // A renewal needs the newest token, which the next state has if there is one.
  const others = states.map((_, at) => at).slice(1);
  for (const next of best.observed.heldRenewal ? [...others, 0] : others) {
    if (!hasTime() || !(isWall(best.error) || missedRenewal(best, plan))) break;
    renewedSharedSession ||= best.observed.heldRenewal;
    best = await attempt({ ...best.setup, login: next, holdsRenewals: false });
  }
  const mayImprove =
    best.replayed || isWall(best.error) || (isMapleError(best.error) && best.error.code === "page_unstable");
  for (const remedy of mayImprove ? remediesFor(best.setup.preferences) : []) {
    const change = hasTime() && remedy(best, plan);
    const outcome = change && (await attempt({ ...best.setup, ...change }));
    if (outcome && isCloser(outcome, best, plan)) best = outcome;
  }

  const { replayed, observed, error } = best;
  const hide = withoutSecrets(secrets, plan);
  if (!replayed) throw hide.inError(explained(error, plan));
  const { picture, build, ...words } = replayed;
  const showsSignIn = !!observed.signs?.isWall;
  return { ...hide.inValue({ ...words, shown: observed.now }), picture, build, showsSignIn, renewedSharedSession };
}
