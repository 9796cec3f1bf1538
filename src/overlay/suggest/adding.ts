import { effect } from "@preact/signals";
import { isPrivate } from "../../anchor/private.ts";
import { rulesOf } from "../../capture/rules/rules.ts";
import { scrubText } from "../../capture/scrub.ts";
import { secretsOnPage, withoutSecrets } from "../../capture/secrets.ts";
import { MAX_ELEMENTS } from "../../review/suggestion/allowed.ts";
import { isChange } from "../../review/suggestion/changes.ts";
import { nameOfElement } from "../../review/suggestion/names.ts";
import type { Suggestion } from "../../review/suggestion/schema.ts";
import { isWholePage } from "../../review/whole-page.ts";
import { allElements } from "../pick/elements.ts";
import { elementUnder, untouchableAmong } from "../pick/hit.ts";
import { startPicking } from "../pick/picker.ts";
import { picking } from "../pick/state.ts";
import { elementTarget } from "../pick/target.ts";
import { partId } from "../pins/parts.ts";
import { seedPlace } from "../pins/places.ts";
import { atLastPick } from "../state/at-pick.ts";
import { type CommentDraft, composing, latestDraft } from "../state/drafts.ts";
import { sending } from "../state/send.ts";
import { shell } from "../state/shell.ts";
import { announce, notify, tool } from "../state/view.ts";
import { focusComposer } from "../ui/focus.ts";
import { changeSuggestions, chosenId, chosenPart, removePart } from "./edits.ts";
import { tellDistance } from "./measuring.tsx";
import { type CommentPart, elementOf, partsOf } from "./parts.ts";
import { withoutPreview } from "./preview.ts";

function describe(element: Element): Suggestion {
  const { anchor } = elementTarget(element);
  if (isPrivate(element)) return { anchor };
  const secrets = secretsOnPage(shell.recorder);
  return { anchor, rules: withoutSecrets(rulesOf(element, (text) => scrubText(text, secrets)).rules) };
}

/** Whether an element may have come with something that happened after the draft's pick, such as opening a menu. */
function cameLater(draft: CommentDraft, element: Element): boolean {
  const holdsEarlier = (part: CommentPart) => !part.suggestion.cameLater && element.contains(elementOf(part) ?? null);
  if (partsOf(draft).some(holdsEarlier)) return false;
  if (atLastPick?.id !== draft.id) return true;
  const { lastAct, elements, text = "" } = atLastPick;
  if (element.getRootNode() === document && ![...elements].includes(element)) return true;
  // biome-ignore lint/performance/useDomNodeTextContent: it is compared with the words that the page showed
  const words = (element as HTMLElement).innerText?.trim();
  return lastAct !== shell.recorder.acts.at(-1) && !(words && text.includes(words));
}

/** Adds an element to a draft, unless it has it already, and gives its part. */
function addElement(id: string, element: Element): CommentPart | undefined {
  const draft = latestDraft(id);
  if (!draft) return undefined;
  const known = partsOf(draft).find((part) => elementOf(part) === element);
  if (known) return known;
  const others = draft.suggestions?.filter(({ anchor }) => anchor) ?? [];
  if (others.length + Number(!isWholePage(draft.anchor)) >= MAX_ELEMENTS) {
    notify(`A comment takes at most ${MAX_ELEMENTS} elements. Send this one, and begin another.`);
    return undefined;
  }
  const suggestion = {
    ...withoutPreview(() => describe(element)),
    ...(cameLater(draft, element) && { cameLater: true }),
  };
  const { anchor = {} } = suggestion;
  const part = { id: partId(id, suggestion, draft.suggestions?.length), anchor, suggestion };
  seedPlace(part.id, { anchor, element });
  changeSuggestions(id, (all) => [...all.filter((each, index) => partId(id, each, index) !== part.id), suggestion]);
  announce(`Added ${nameOfElement(anchor)}`);
  return part;
}

/** The parts that were added only on the way up to a wider element. */
const passedThrough = new Set<string>();

/** Goes on from a part to an element around it. */
export function widenPart(id: string, part: CommentPart, parent: Element): void {
  const known = latestDraft(id)?.suggestions?.length;
  const wider = addElement(id, parent);
  if (!wider) return;
  if (latestDraft(id)?.suggestions?.length !== known) passedThrough.add(wider.id);
  if (passedThrough.delete(part.id) && !isChange(part.suggestion)) removePart(id, part);
  chosenId.value = wider.id;
}

/** Adds the element that was pressed. With Alt, the distance to it goes into the comment too. */
export function addPressed(event: PointerEvent) {
  const draft = composing.peek();
  const element = elementUnder(event, untouchableAmong(allElements()));
  if (!draft || !element || sending.peek().includes(draft.id)) return;
  const from = chosenPart(draft);
  const part = addElement(draft.id, element);
  if (part && from && event.altKey) tellDistance(draft.id, from, part);
  if (part) chosenId.value = part.id;
  if (!tool.peek()) focusComposer();
}

/** "Add element" lends the composer the picker, which works by touch and by keys. */
export function pickToAdd(id: string): void {
  startPicking({
    addTo({ element }) {
      if (!element) return notify("Only an element can be added to a comment.");
      chosenId.value = addElement(id, element)?.id;
    },
  });
  const stop = effect(() => {
    if (picking.value) return;
    // The composer is hidden until it has been drawn again.
    requestAnimationFrame(() => {
      stop();
      focusComposer();
    });
  });
}
