import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { shownNow } from "../../capture/shown.ts";
import type { Comment } from "../../review/comment.ts";
import { isChange, suggestsChange } from "../../review/suggestion/changes.ts";
import { forRecord } from "../../review/suggestion/for-record.ts";
import { nameOfElement } from "../../review/suggestion/names.ts";
import type { SuggestionCheck } from "../../review/suggestion/schema.ts";
import { describeMisses, headOfVerdict } from "../../review/suggestion/wording.ts";
import { missesOf } from "../../suggestion/compare.ts";
import { pointsAt } from "../pins/actions.ts";
import { partId } from "../pins/parts.ts";
import { found } from "../pins/places.ts";
import { isHere } from "../state/page.ts";
import { isMine } from "../state/rights.ts";
import { holdCard } from "../ui/place-card.ts";
import { useStyles } from "../ui/use-styles.ts";
import { ChangeLines } from "./change-lines.tsx";
import { elementOf, partsOf } from "./parts.ts";
import { switchedOn, unshown } from "./preview.ts";
import { changeStyles } from "./styles.ts";
import { threadPartStyles } from "./thread-part-styles.ts";

/** A comment's elements and changes, with the switch that shows them on the page. */
export function Suggested({ comment }: { comment: Comment }) {
  useStyles(changeStyles);
  useStyles(threadPartStyles);
  const { id } = comment;
  const parts = partsOf(comment);
  const isOn = switchedOn.value === id;
  function switchTo(on: boolean) {
    switchedOn.value = on ? id : undefined;
  }
  useEffect(() => () => switchTo(false), []);
  return (
    <div class="changes">
      {parts.map((part) => (
        <div key={part.id}>
          {(parts.length > 1 || part.id !== id) && (
            <p class="part truncated" {...pointsAt(part.id)}>
              <bdi>{nameOfElement(part.anchor)}</bdi>
            </p>
          )}
          <ChangeLines suggestion={part.suggestion} />
          {isOn && isChange(part.suggestion) && unshown.value.includes(part.id) && (
            <p class="muted">The page no longer has what this changes.</p>
          )}
        </div>
      ))}
      {suggestsChange(comment) && isHere(comment) && (
        <button
          type="button"
          class="switch repeats"
          role="switch"
          aria-checked={isOn}
          onPointerDown={holdCard}
          onClick={() => switchTo(!isOn)}
        >
          Show it on the page
        </button>
      )}
    </div>
  );
}

interface VerdictProps {
  comment: Comment;
  check: SuggestionCheck;
  /** Where it was measured, if not in a replay of the fix. */
  where?: string | undefined;
}

/** How an attempt at a fix compares with the suggestion. */
export function Verdict({ comment, check, where = "" }: VerdictProps) {
  useStyles(threadPartStyles);
  const ref = useRef<HTMLDivElement>(null);
  // The thread has scrolled to its end before this is loaded.
  useLayoutEffect(() => {
    const thread = ref.current?.closest(".body");
    thread?.scrollTo(0, thread.scrollHeight);
  }, []);
  return (
    <div ref={ref} class={check.met ? "verdict matches" : "verdict note"}>
      <p>{headOfVerdict(check, isMine(comment) ? "your" : "the") + where}</p>
      <ul>
        {describeMisses(comment, check).map((sentence) => (
          <li>{sentence}</li>
        ))}
      </ul>
    </div>
  );
}

const MEASURE_EVERY_MS = 1_000;
/** A window that differs by more may be past a breakpoint. */
const SAME_WIDTH_PX = 80;

/** Undefined while the page has not been searched, or does not show the comment's place at all. */
function measure({ id, anchor = {}, suggestions = [] }: Comment): SuggestionCheck | undefined {
  const ids = suggestions.map((suggestion, index) => partId(id, suggestion, index));
  // An element that is missing may be in a closed dialog, so only a replay can tell that it was taken away.
  if (suggestions.some((each, index) => isChange(each) && !found.get(ids[index] as string))) return undefined;
  const misses = suggestions.flatMap((suggestion, index) => {
    const element = elementOf({ id: ids[index] as string });
    const own = isChange(suggestion) ? missesOf(element, suggestion.anchor ?? anchor, suggestion) : [];
    return own.map((miss) => ({ ...miss, suggestion: index }));
  });
  return forRecord({ met: misses.length === 0, misses });
}

function conditionsDiffer({ context = {} }: Comment): string {
  const { viewportWidth = innerWidth, shown } = context;
  if (shown?.theme && shown.theme !== shownNow().theme) return `, but it was made in the ${shown.theme} theme`;
  return Math.abs(viewportWidth - innerWidth) > SAME_WIDTH_PX ? `, but it was made ${viewportWidth} px wide` : "";
}

/** For a resolve that no replay has checked, the page that is open is measured. */
export function LiveVerdict({ comment }: { comment: Comment }) {
  const [check, setCheck] = useState<SuggestionCheck>();
  const mayMeasure = isHere(comment) && switchedOn.value !== comment.id;
  useEffect(() => {
    if (!mayMeasure) return;
    const update = () => setCheck(measure(comment));
    update();
    // A dev server brings the fix with no reload, and a style sheet changes with no event.
    const timer = setInterval(update, MEASURE_EVERY_MS);
    return () => clearInterval(timer);
  }, [comment, mayMeasure]);
  if (!check || !isHere(comment)) return <p class="muted">It has not been checked against the suggestion.</p>;
  return <Verdict comment={comment} check={check} where={` on this page${conditionsDiffer(comment)}`} />;
}
