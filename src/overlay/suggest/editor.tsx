import { useLayoutEffect, useMemo } from "preact/hooks";
import { layouts } from "../pins/places.ts";
import type { CommentDraft } from "../state/drafts.ts";
import { notify, type SuggestingTool, takeTool, tool } from "../state/view.ts";
import { useStyles } from "../ui/use-styles.ts";
import { editorStyles } from "./editor-styles.ts";
import { chosenPart } from "./edits.ts";
import { Inspector } from "./inspector/inspector.tsx";
import { elementOf } from "./parts.ts";
import { photographSuggestions } from "./picture.ts";
import { refusalOf } from "./refusal.ts";
import { Retype } from "./retype.tsx";
import { changeStyles } from "./styles.ts";

// One chunk for all that makes a suggestion.
export { Changes } from "./changes.tsx";

photographSuggestions();

function OpenTool({ draft, kind }: { draft: CommentDraft; kind: SuggestingTool }) {
  const part = chosenPart(draft);
  const refusal = useMemo(() => refusalOf(kind, draft, part), []);
  // An app that renders the element anew leaves it missing for a moment, which must not close the tool.
  const last = useMemo((): { element?: Element } => ({}), []);
  last.element = (part && elementOf(part)) ?? last.element;
  useLayoutEffect(() => {
    if (!refusal) return;
    takeTool(undefined);
    notify(refusal);
  }, []);
  layouts.value;
  if (refusal || !part || !last.element) return null;
  const Tool = kind === "words" ? Retype : Inspector;
  return <Tool draftId={draft.id} part={part} element={last.element} />;
}

/** The tool that is in use on a draft. */
export function Editor({ draft }: { draft: CommentDraft }) {
  useStyles(changeStyles);
  useStyles(editorStyles);
  const kind = tool.value;
  return kind ? <OpenTool key={kind + chosenPart(draft)?.id} draft={draft} kind={kind} /> : null;
}
