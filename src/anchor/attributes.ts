import { fitToHash } from "./private.ts";
import { isStableId } from "./selector.ts";
import { addDistinct, hash } from "./tokens.ts";

const MAX_TOKENS = 5;
const MAX_VALUE_CHARS = 300;

const NAMING = ["id", "name", "for", "href", "src", "alt", "title", "placeholder", "value", "d", "aria-label"];
/** These change while a page is used or from build to build, or the index reads them elsewhere. */
const IGNORED_PREFIX = /^(class|style|srcset|open|checked|selected|aria-|data-maple-|data-state|data-v-|_ng)/;
/** Angular Material, Headless UI and Vue's `useId` count ids as they draw, so a new field takes its neighbour's. */
const COUNTED_ID = /^(mat|cdk|headlessui)-.*\d|\bv-\d/;
const SAFE_WHEN_PRIVATE = ["type", "role", "name"];
/** In other fields, React mirrors what is typed into the `value` attribute. */
const TYPES_WITH_FIXED_VALUE = ["submit", "button", "reset", "radio", "checkbox"];

const USER_AND_PASSWORD = /\/\/[^/]*@/;
const SECRET_PARAMETER = /[?&#][^=&#]*(token|key|secret|sig|auth|pass|code|session|otp)[^&#]*/;
/** A short value, as in "?page=2", is kept because it tells links apart. */
const LONG_VALUE = /=[^&#]{16,}/;
/** Signatures and tokens in an address are secret, and they expire. */
const SECRETS = new RegExp(
  [USER_AND_PASSWORD, SECRET_PARAMETER, LONG_VALUE].map(({ source }) => source).join("|"),
  "gi",
);

/** Tokens for the attributes that say which element this is (`names`), and what sort it is (`traits`). */
export function attributesOf(element: Element, isPrivate: boolean) {
  const names: number[] = [];
  const traits: number[] = [];
  for (const name of element.getAttributeNames()) {
    if (IGNORED_PREFIX.test(name) && name !== "aria-label") continue;
    if (isPrivate && !SAFE_WHEN_PRIVATE.includes(name)) continue;
    const value = element.getAttribute(name)?.slice(0, MAX_VALUE_CHARS) ?? "";
    if ((name === "id" || name === "for") && (!isStableId(value) || COUNTED_ID.test(value))) continue;
    if (name === "value" && !TYPES_WITH_FIXED_VALUE.includes((element as HTMLInputElement).type)) continue;
    const safeValue = fitToHash(value.replace(SECRETS, ""));
    const isNaming = NAMING.includes(name) || name.startsWith("data-test");
    if (isNaming && value.length > 1) addDistinct(names, [hash(safeValue)], MAX_TOKENS);
    else addDistinct(traits, [hash(`${name}=${safeValue}`)], MAX_TOKENS);
  }
  return { names, traits };
}
