import { DOUBTFUL_BELOW } from "../anchor/locate.ts";
import type { Anchor } from "../review/anchor.ts";
import type { CommentContext, Step } from "../review/context.ts";
import { isSignInAddress, pageOf, SIGN_IN_WORDS } from "../review/sign-in.ts";
import { shortAddress } from "./open.ts";
import type { SignInSigns } from "./page/sign-in.ts";

interface Subject {
  context: CommentContext;
  anchor: Anchor | undefined;
}

/** Where a replay ended up. */
export interface ReachedPage {
  url: string;
  signs: SignInSigns;
  seen: { confidence: number; text: string } | undefined;
  /** The first address at another origin that the page tried to go to by itself. */
  leftFor: string | undefined;
  /** The first of the page's requests that was answered with 401. */
  refused: string | undefined;
}

const SIGN_IN_PART = /(log|sign)[-_ ]?in(?![a-z])|forgot|remember me/i;

/** Whether the reviewer was looking at a sign-in, which is then no wall. */
export function isAboutSignIn({ context, anchor = {} }: Subject): boolean {
  const { source, component, selector, quote } = anchor;
  const around = [quote?.exact, quote?.prefix, quote?.suffix].join(" ");
  // `LoginForm` becomes `Login Form`.
  const names = [source, component, selector, context.element].join(" ").replace(/(?<=[a-z])(?=[A-Z])/g, " ");
  return (
    isSignInAddress(context.url) ||
    SIGN_IN_PART.test(names) ||
    SIGN_IN_PART.test(around) ||
    /type="password"/.test(names)
  );
}

/** The sign that a login stands between the replay and the reviewer's page, if there is one. */
export function signOfWall(subject: Subject, { url, signs, seen, leftFor, refused }: ReachedPage): string | undefined {
  const { context, anchor } = subject;
  const isSeen = !!seen;
  if (!isSeen && leftFor) return `it leads to ${shortAddress(leftFor)}, which Maple does not follow`;
  if (isSignInAddress(context.url)) return undefined;

  const wanted = [context.url, context.startUrl].flatMap((each) => (each && URL.canParse(each) ? pageOf(each) : []));
  const isElsewhere = pageOf(url) !== (wanted[0] ?? "");
  const isOffCourse = isElsewhere && !wanted.includes(pageOf(url));
  // A sign-in page may have the app's logo or heading too, so to have found the element there means nothing.
  const isSignIn =
    isSignInAddress(url) || (!isAboutSignIn(subject) && (signs.isWall || (isOffCourse && signs.asksWho && !isSeen)));
  if (isElsewhere && isSignIn)
    return `it leads to ${shortAddress(url)}${/#!?\/[\w/-]*/.exec(url)?.[0].slice(0, 40) ?? ""}`;

  const isLookAlike = isSeen && seen.confidence < DOUBTFUL_BELOW && !seen.text.includes(anchor?.quote?.exact ?? "");
  if (!anchor || (isSeen && !isLookAlike) || isAboutSignIn(subject)) return undefined;
  if (signs.isWall) return "it shows a sign-in in the place of what the reviewer saw";
  const wasRefusedToo = context.failedRequests?.some(({ status }) => status === 401);
  return !isSeen && refused && !wasRefusedToo ? `${shortAddress(refused)} answers 401` : undefined;
}

const submits = ({ action, value }: Step) => action === "click" || (action === "press" && value === "Enter");

/** The steps after those with which the reviewer signed in, or undefined if none did. */
export function stepsAfterSignIn(subject: Subject): Step[] | undefined {
  const { steps = [], startUrl } = subject.context;
  if (isAboutSignIn(subject)) return undefined;
  const isPrivate = ({ action, value }: Step) => action === "type" && value === undefined;
  const pressed = steps.findLastIndex((step) => step.action === "click" && SIGN_IN_WORDS.test(step.label ?? ""));
  // A private value is the password only where something else says that this was a sign-in.
  const typed = pressed >= 0 || isSignInAddress(startUrl) ? steps.findIndex(isPrivate) : -1;
  if (pressed > typed) return steps.slice(pressed + 1);
  if (typed < 0 && !isSignInAddress(startUrl)) return undefined;
  const submitted = steps.findIndex((step, at) => at > typed && submits(step));
  return submitted < 0 ? undefined : steps.slice(submitted + 1);
}
