import type { BrowserState } from "../review/browser-state.ts";
import type { CommentContext } from "../review/context.ts";
import { askingFor, differences } from "./conditions.ts";
import { isAboutSignIn } from "./login-wall.ts";
import { isPartial, type ValidPreference } from "./preferences.ts";
import type { Replayed, ReplayPlan } from "./replay.ts";
import type { Observed } from "./stage.ts";
import { contentOf, EMPTY_STATE, findEntry, isSession, mapEntries, mayBeLogin, PLACES, withChanges } from "./state.ts";

/** One way to set up a replay. */
export interface Setup {
  context: CommentContext;
  /** Which of the logins to use. There may be none of that number. */
  login: number;
  holdsRenewals: boolean;
  preferences: ValidPreference[];
  /** What the app stores by itself, for the preferences to be merged over. */
  defaults?: BrowserState;
  /** Takes the state back to before the reviewer's steps, since it was recorded after them. */
  rewind?(state: BrowserState): BrowserState;
}

export interface Outcome {
  setup: Setup;
  /** The login with the preferences: the state that the reviewer's steps led to. */
  recorded: BrowserState;
  observed: Observed;
  /** Either this or `error` is set. */
  replayed?: Replayed;
  error?: unknown;
}

export type Sought = Pick<ReplayPlan, "context" | "anchor">;

/** Another setup that may come closer to the reviewer's page, or undefined if this remedy is not called for. */
type Remedy = (outcome: Outcome, subject: Sought) => Partial<Setup> | undefined | false;

const isFound = ({ replayed }: Outcome, { anchor }: Sought) => !!replayed && (!anchor || !!replayed.seen);

export const isReached = (outcome: Outcome, subject: Sought) =>
  isFound(outcome, subject) && !outcome.replayed?.failedStep;

/** Whether the page threw an error that the reviewer's did not. */
function hasCrashed({ replayed }: Outcome, { context }: Sought): boolean {
  const thrown = replayed?.errors.flatMap((error) => /\w*Error\b.{0,30}/.exec(error)?.[0] ?? []) ?? [];
  return thrown.some((error) => !context.consoleErrors?.some((known) => known.includes(error)));
}

/** The entries that the steps took away from their recorded values, as they ended up: a toggle pressed once too often. */
function driftOf({ recorded, observed: { loaded, final } }: Outcome): BrowserState {
  if (!loaded || !final) return EMPTY_STATE;
  return mapEntries(final, (entry, place) => {
    const [wanted, atFirst] = [recorded, loaded].map((state) => findEntry(state, place, entry));
    if (!wanted || place === "indexedDB" || isSession(wanted)) return undefined;
    return [wanted, atFirst].some((other) => other && contentOf(other) === contentOf(entry)) ? undefined : entry;
  });
}

const sizeOf = (state: BrowserState) => PLACES.flatMap((place) => state[place].map(({ name }) => name)).length;

/** What is wrong with an outcome, the gravest first. */
function faultsOf(outcome: Outcome, subject: Sought): number[] {
  const { replayed, observed } = outcome;
  const faults = [
    !replayed,
    !!replayed?.failedStep,
    !isFound(outcome, subject),
    hasCrashed(outcome, subject),
    !!replayed?.wasInterrupted,
  ];
  const differing = [observed.now, observed.own].map((shown) => differences(subject.context, shown).length);
  return [...faults.map(Number), ...differing, sizeOf(driftOf(outcome))];
}

export function isCloser(one: Outcome, other: Outcome, subject: Sought): boolean {
  const others = faultsOf(other, subject);
  const gaps = faultsOf(one, subject).map((fault, at) => fault - (others[at] ?? 0));
  return (gaps.find(Boolean) ?? 0) < 0;
}

/** A dev server reloads the page when it hears of an edit, which may be a while after the agent has made it. */
const onceMore: Remedy = ({ replayed }) => !!replayed?.wasInterrupted && {};

/** An app may expect more of its settings than a theme and a language. */
const withoutPartialSettings: Remedy = (outcome, subject) => {
  const { preferences } = outcome.setup;
  const isBroken = !isReached(outcome, subject) || hasCrashed(outcome, subject);
  return isBroken && preferences.some(isPartial) && { preferences: preferences.filter((each) => !isPartial(each)) };
};

const overTheAppsDefaults =
  (preferences: ValidPreference[]): Remedy =>
  ({ setup, observed: { final = EMPTY_STATE } }) => {
    const dropped = preferences.filter((each) => !setup.preferences.includes(each));
    const defaults = mapEntries(final, (entry, place) =>
      dropped.some((each) => each.place === place && each.name === entry.name) ? entry : undefined,
    );
    return sizeOf(defaults) > 0 && { preferences, defaults };
  };

/** The steps after a sign-in may have led to the page, and may also have been taken on it. */
const withoutSteps: Remedy = (outcome, subject) => {
  const { context } = outcome.setup;
  const wasCut = context.steps !== subject.context.steps && !!context.steps?.length;
  return wasCut && !isReached(outcome, subject) && { context: { ...context, steps: [] } };
};

/** A press of "Sign in" may only have opened what the comment is about. */
const withAllSteps: Remedy = (outcome, subject) => {
  const { steps, startUrl } = subject.context;
  const { context } = outcome.setup;
  const lacksPassword = steps?.some(({ action, value }) => action === "type" && value === undefined);
  const helps = context.steps !== steps && !lacksPassword && !isReached(outcome, subject);
  return helps && { context: { ...context, steps, startUrl } };
};

const withoutWhatStepsStore: Remedy = (outcome) => {
  const drift = driftOf(outcome);
  const rewind = (state: BrowserState) =>
    mapEntries(state, (entry, place) => (findEntry(drift, place, entry) ? undefined : entry));
  return sizeOf(drift) > 0 && { rewind };
};

const withTogglesTheOtherWay: Remedy = (outcome) => {
  const drift = driftOf(outcome);
  return sizeOf(drift) > 0 && { rewind: (state) => withChanges(state, EMPTY_STATE, drift) };
};

/** A step finds no "Dismiss" where that is stored as done, and no "Language" on a page that is French already. */
const withOnlyTheLogin: Remedy = ({ replayed, recorded }) => {
  const rewind = (state: BrowserState) => mapEntries(state, (entry) => (mayBeLogin(entry) ? entry : undefined));
  return !!replayed?.failedStep && sizeOf(rewind(recorded)) < sizeOf(recorded) && { rewind };
};

/** An app sends whoever is signed in away from its sign-in page. */
const signedOut: Remedy = (outcome, subject) =>
  isAboutSignIn(subject) && !isReached(outcome, subject) && sizeOf(outcome.recorded) > 0 && { login: -1 };

/** The reviewer's choice is out of reach, as in an HttpOnly cookie or an account. Most apps then ask the browser. */
const askingForWhatWasShown: Remedy = ({ setup, observed }, subject) => {
  const context = askingFor(setup.context, differences(subject.context, observed.own));
  return (context.colorScheme !== setup.context.colorScheme || context.locale !== setup.context.locale) && { context };
};

/** In the order in which to try them, each on the best outcome so far. */
export const remediesFor = (preferences: ValidPreference[]): Remedy[] => [
  onceMore,
  withoutPartialSettings,
  overTheAppsDefaults(preferences),
  withoutSteps,
  withAllSteps,
  withoutWhatStepsStore,
  withTogglesTheOtherWay,
  withOnlyTheLogin,
  signedOut,
  askingForWhatWasShown,
];
