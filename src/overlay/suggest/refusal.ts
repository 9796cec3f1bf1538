import { holdsSecret, isPrivate, learnSecrets, startsPrivate } from "../../anchor/private.ts";
import { MAX_RETYPED_CHARS } from "../../review/suggestion/allowed.ts";
import { holdsData, wordsOf } from "../../suggestion/words.ts";
import { allElements } from "../pick/elements.ts";
import type { CommentDraft } from "../state/drafts.ts";
import type { SuggestingTool } from "../state/view.ts";
import { type CommentPart, elementOf, partsOf } from "./parts.ts";

const PRIVATE = "This is private, so it cannot be changed or quoted. Say in words what should change.";

function whyNotRetype(draft: CommentDraft, part: CommentPart, element: Element): string | undefined {
  if (part.suggestion.text) return undefined;
  const words = wordsOf(element);
  if (allElements(element).some(startsPrivate) || holdsSecret(words)) return PRIVATE;
  if (!words) return "This has no words to retype.";
  if (holdsData(element)) return "These words are a field's value, so retyping them would change the app's data.";
  if (words.length > MAX_RETYPED_CHARS) return `This has over ${MAX_RETYPED_CHARS} characters. Pick a part of it.`;
  const retyped = partsOf(draft).flatMap((other) => (other.suggestion.text && elementOf(other)) || []);
  const overlaps = retyped.some((other) => other.contains(element) || element.contains(other));
  return overlaps ? "These words are retyped in another of this comment's elements." : undefined;
}

/** Why a tool cannot be used on a part, if it cannot. */
export function refusalOf(
  tool: SuggestingTool,
  draft: CommentDraft,
  part: CommentPart | undefined,
): string | undefined {
  const element = part && elementOf(part);
  if (!element) return "That element is not on the page now.";
  learnSecrets();
  if (isPrivate(element)) return PRIVATE;
  return tool === "words" ? whyNotRetype(draft, part, element) : undefined;
}
