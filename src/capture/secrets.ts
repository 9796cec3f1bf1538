import {
  enteredSecrets,
  holdsSecret,
  isPrivate,
  learnSecrets,
  MAX_SECRET_CHARS,
  MIN_SECRET_CHARS,
} from "../anchor/private.ts";
import { tidy } from "../anchor/text.ts";
import { innerRoot } from "../anchor/tree.ts";
import { REDACTED } from "../review/secrets/mask.ts";
import { isSecretName } from "../review/secrets/names.ts";
import { scrubUrl } from "../review/secrets/scrub.ts";
import type { Recorder } from "./recorder.ts";

const MAX_MARKED_TEXTS = 200;
/** The build writes the first five. A fingerprint holds only short hashes, and `pageUrl` has scrubbed the addresses. */
const LEFT_ALONE = ["app", "source", "component", "blob", "commit", "fingerprint", "url", "startUrl"];

function* markedTexts(root: ParentNode): Generator<string> {
  for (const element of root.querySelectorAll("*")) {
    if (element.hasAttribute("data-maple-private")) {
      const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      while (texts.nextNode()) yield tidy(texts.currentNode.nodeValue ?? "");
    }
    const inner = innerRoot(element);
    if (inner) yield* markedTexts(inner);
  }
}

/** What private fields and elements hold or held, since an app may log it or put it in an address. */
export function secretsOnPage({ acts }: Pick<Recorder, "acts">): string[] {
  learnSecrets();
  const typed = acts.flatMap(({ secret, element, value }) =>
    typeof value === "string" && (secret || isPrivate(element) || holdsSecret(value)) ? value : [],
  );
  const marked = [...new Set([...typed, ...markedTexts(document)])]
    .filter(({ length }) => length >= MIN_SECRET_CHARS)
    .slice(0, MAX_MARKED_TEXTS)
    .map((text) => text.slice(0, MAX_SECRET_CHARS));
  return [...enteredSecrets(), ...marked];
}

/** Scrubs a path or a name from the code. The password "admin" stays in `/admin`, which does not give it away. */
export function scrubStructure(text: string): string {
  const distinctive = enteredSecrets().filter((secret) => !/^[a-z]{1,12}$/.test(secret));
  return scrubUrl(text, distinctive);
}

/** The last pass over an anchor or a context. It reads every text in it, so that a new field cannot be forgotten. */
export function withoutSecrets<T>(value: T, name = ""): T {
  if (LEFT_ALONE.includes(name)) return value;
  if (typeof value === "string") return (name !== "key" && isSecretName(name) ? REDACTED : scrubStructure(value)) as T;
  if (Array.isArray(value)) return value.map((item) => withoutSecrets(item, name)) as T;
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withoutSecrets(inner, key)])) as T;
}
