import { visibleText } from "../../anchor/text.ts";
import { childrenOf } from "../../anchor/tree.ts";
import { SIGN_IN_WORDS } from "../../review/sign-in.ts";

/** What a page has of a sign-in. */
export interface SignInSigns {
  /** A field for a password, or for the name or address of an account. */
  asksWho: boolean;
  /** Any button or link that signs in, even one in a header. */
  invites: boolean;
  /** Whether signing in is all that the page offers. */
  isWall: boolean;
}

/** A sign-in page says little. One that says more has a sign-in only beside its content. */
const MAX_PAGE_CHARS = 1_200;
/** With no field and no heading to go by, a button is a sign-in only on a page that says next to nothing. */
const MAX_BARE_CHARS = 200;
const MAX_LABEL_CHARS = 60;

const CONTROLS = "button,a,[role=button],input[type=submit],input[type=button]";
const AROUND_CONTENT = "header,nav,footer,aside,[role=banner],[role=navigation]";
const ACCOUNT_FIELD =
  "input:is([type=email],[autocomplete~=username],[name*=mail i],[name*=user i],[name*=login i],[name=identifier])";
const PROVIDER =
  /\b(continue|sign in|log ?in) (with|using|via) (google|github|gitlab|microsoft|apple|okta|sso|saml|facebook|slack|e-?mail|a passkey)|single sign/i;

function allWithin(element: Element): Element[] {
  return [element, ...childrenOf(element).flatMap(allWithin)];
}

function wordsOf(element: Element): string {
  const words = element instanceof HTMLInputElement ? element.value : visibleText(element, 2 * MAX_PAGE_CHARS);
  return words || (element.ariaLabel ?? "");
}

export function signInSigns(): SignInSigns {
  const isShown = (element: Element) => element.checkVisibility({ visibilityProperty: true });
  const dialog = [...document.querySelectorAll("dialog:modal,[aria-modal=true]")].find(isShown);
  const scope = dialog ?? document.body ?? document.documentElement;
  const elements = allWithin(scope).filter(isShown);
  const all = (selector: string) => elements.filter((element) => element.matches(selector));
  const saying = (selector: string, words: RegExp) =>
    all(selector).filter((element) => wordsOf(element).length <= MAX_LABEL_CHARS && words.test(wordsOf(element)));
  const inContent = (found: Element[]) => found.some((element) => !element.closest(AROUND_CONTENT));

  // A form that changes a password has several, and one that sets it says so.
  const passwords = all("input[type=password]");
  const password = passwords.length === 1 && !passwords[0]?.matches("[autocomplete=new-password]");
  const account = inContent(all(ACCOUNT_FIELD));
  const controls = [...saying(CONTROLS, SIGN_IN_WORDS), ...saying(CONTROLS, PROVIDER)];
  const control = inContent(controls);
  const heading =
    saying("h1,h2,h3,legend,[role=heading]", SIGN_IN_WORDS).length > 0 || SIGN_IN_WORDS.test(document.title);
  const goesOn = saying(CONTROLS, /^(continue|next|unlock|enter)\b|magic link|(me|send) a (link|code)/i).length > 0;
  const greets = saying("h1,h2,h3", /welcome back/i).length > 0;
  const chars = wordsOf(scope).length;

  const isForm = (password || account) && (control || heading || (goesOn && (password || greets)));
  const isButton = control && (heading || greets || chars <= MAX_BARE_CHARS || inContent(saying(CONTROLS, PROVIDER)));
  return {
    asksWho: password || (account && chars <= MAX_PAGE_CHARS),
    invites: controls.length > 0,
    isWall: chars <= MAX_PAGE_CHARS && (isForm || isButton),
  };
}
