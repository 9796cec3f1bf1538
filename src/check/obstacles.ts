import { BLOCKED_HINT } from "../replay/guards.ts";
import { loginWall, shortAddress } from "../replay/open.ts";
import type { SignInSigns } from "../replay/page/sign-in.ts";
import { MapleError } from "../review/error.ts";
import { isSignInAddress, pageOf } from "../review/sign-in.ts";
import type { pageFacts } from "./page/ready.ts";
import { pageLabel, pagePattern } from "./page-pattern.ts";
import type { Destination, Loaded } from "./tab.ts";
import { isRefused, type Traffic } from "./traffic.ts";

/** All that is known of a page that has just loaded. */
export interface PageArrival extends Loaded {
  facts: Awaited<ReturnType<typeof pageFacts>>;
  signs: SignInSigns;
  traffic: Traffic;
  /** The first address at another origin that the page tried to go to. */
  leftFor: string | undefined;
  blocked: string[];
}

/** A page with more links, and no field for an account, is a page of the app that has a link to its sign-in. */
const MAX_LINKS_OF_SIGN_IN = 8;
const ABOUT_SESSION =
  /\b(me|self|(current[-_]?)?user|user[-_]?info|users?\/(current|info)|whoami|viewer|(get[-_]?)?session|auth|token|refresh|profile|account|(auth|session)\/(status|check|current|verify|validate))(\.json|\/)?$/i;
/** Pages whose very subject is an account, and which may therefore show a sign-in. */
const ABOUT_ACCOUNTS =
  /\b(regist\w+|(sign|log)[-_]?(up|in|on)|forgot|reset|recover\w*|password|auth|lock(screen)?|otp|verif\w+|join)(\b|[\d_])/i;

export function signOfLogin(url: string, arrival: PageArrival): string | undefined {
  const { arrivedAt, signs, facts, traffic, leftFor } = arrival;
  if (leftFor) return `it leads to ${shortAddress(leftFor)}, which Maple does not follow`;
  if (isSignInAddress(url)) return undefined;
  const isElsewhere = pageOf(arrivedAt) !== pageOf(url);
  if (isElsewhere && (isSignInAddress(arrivedAt) || signs.isWall)) return `it leads to ${pageLabel(arrivedAt)}`;
  // Many apps send a stranger to their front page, which then has the link to the sign-in.
  if (isElsewhere && pageOf(arrivedAt) === "" && pagePattern(url) !== "/" && signs.invites)
    return "it leads to the front page";
  const isAllThereIs = signs.isWall && (signs.asksWho || facts.links.length <= MAX_LINKS_OF_SIGN_IN);
  if (isAllThereIs && !ABOUT_ACCOUNTS.test(pageOf(url))) return "it shows a sign-in and nothing else";
  const refused = refusedData(arrival) ?? traffic.reads.find(isRefused);
  const hasOtherData = traffic.reads.some(({ status }) => status > 0 && status < 300);
  const lacksContent = facts.saysRefused || facts.isBare || (!hasOtherData && !!refusedData(arrival));
  return refused && lacksContent ? `${shortAddress(refused.url)} answers ${refused.status}` : undefined;
}

export const isAboutSession = (url: string) => ABOUT_SESSION.test(new URL(url).pathname);

/** The read by which the page learned that nobody is signed in. */
export function refusedSession({ traffic }: PageArrival) {
  return traffic.reads.find((read) => isRefused(read) && isAboutSession(read.url));
}

/** A read that needs a login. A public page may well ask who is signed in, and be told that nobody is. */
function refusedData({ traffic }: PageArrival) {
  return traffic.reads.find((read) => isRefused(read) && !isAboutSession(read.url));
}

function unchecked(code: string, url: string, why: string, fix: string): MapleError {
  return new MapleError(code, {
    kind: "unavailable",
    problem: `The page at ${pageLabel(url)} was not checked: ${why}.`,
    fix,
  });
}

const hasFailed = ({ status }: { status: number }) => status === 0 || status >= 500;

/** Says so if some of the page's data has failed or has not come. What that data draws has then not been seen. */
export function lackOfData(url: string, { traffic, lateData }: PageArrival): MapleError | undefined {
  const failed = traffic.reads.find(hasFailed);
  const address = failed?.url ?? lateData;
  if (!address) return undefined;
  const how = failed?.status ? `answers ${failed.status}` : "does not answer";
  return unchecked(
    "data_down",
    url,
    `it lacks data, since ${shortAddress(address)} ${how}`,
    "Start or mend its API, then check it again.",
  );
}

/** Throws if the page, with its real data, is not the one that was asked for. It would otherwise pass for a good one. */
export function assertReached({ url, target }: Destination, arrival: PageArrival): void {
  const { status, facts, traffic, unanswered, blocked } = arrival;
  const login = signOfLogin(url, arrival);
  if (login) throw loginWall(target, login);
  if (status >= 400) {
    const code = status === 404 || status === 410 ? "page_not_found" : "page_fails";
    throw unchecked(code, url, `it answers ${status}`, "Check the address, and the server's output.");
  }
  if (!facts.isHtml) throw unchecked("not_a_page", url, "it is not HTML", "Give the address of a page.");
  if (facts.hasBuildError)
    throw unchecked(
      "page_fails",
      url,
      "its dev server shows a build error",
      "Read the dev server's output, and fix that first.",
    );

  const lacking = lackOfData(url, arrival);
  if (lacking && traffic.reads.every(hasFailed)) throw lacking;
  if (facts.isBare && blocked.length > 0) {
    throw unchecked(
      "data_blocked",
      url,
      `it shows next to nothing, and Maple blocked ${blocked.slice(0, 3).join(", ")}`,
      BLOCKED_HINT,
    );
  }
  if (facts.isBare && (facts.isLoading || unanswered.length > 0) && traffic.thrown.length === 0) {
    const waiting = unanswered[0] ? ` for ${shortAddress(unanswered[0])}` : "";
    throw unchecked("page_slow", url, `it is still waiting${waiting}`, "Open it by hand to see what holds it up.");
  }
}
