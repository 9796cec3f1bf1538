import { type Drawn, isShown } from "./drawn.ts";
import type { PageFault } from "./fault.ts";
import { lengthOf } from "./geometry.ts";

const MOVING = /^(transform|translate|scale|rotate|top|left|right|bottom|margin|backgroundPosition|offset)/;
/** Anything shorter is feedback, and is over before it can disturb. */
const MIN_DURATION_MS = 400;
/** A spinner says that the page is at work, which it should say to everybody. */
const PROGRESS =
  "[role=progressbar], [role=status], [aria-busy=true], [class*=spin i], [class*=load i], [class*=progress i]";
const MAX_SPINNER_PX = 64;

/** The elements that have moved since the page opened, since an entrance is over before anybody looks. */
const moved = new Set<Element>();

function note({ effect, playState }: Animation) {
  if (!(effect instanceof KeyframeEffect) || !effect.target || playState !== "running") return;
  const { duration, activeDuration } = effect.getComputedTiming();
  const isLong = Number(activeDuration) >= MIN_DURATION_MS && Number(duration) > 1;
  const frames = effect.getKeyframes();
  const changes = (property: string) => new Set(frames.map((frame) => frame[property])).size > 1;
  const moves = frames.some((frame) =>
    Object.keys(frame).some((property) => MOVING.test(property) && changes(property)),
  );
  if (isLong && moves) moved.add(effect.target);
}

/** Takes note of what moves, and brings to its end whatever has one, so that nobody need wait for it. */
export function finishMotion(): void {
  for (const animation of document.getAnimations()) {
    // A transition follows a change, such as the check's own change of theme.
    if (!(animation instanceof CSSTransition)) note(animation);
    if (animation.playState !== "running" || animation.playbackRate === 0 || animation.timeline !== document.timeline)
      continue;
    const { endTime, duration } = animation.effect?.getComputedTiming() ?? {};
    if (Number.isFinite(endTime)) animation.finish();
    // What never ends is put at one point, so that every look sees the same.
    else animation.currentTime = Number(duration) / 4;
  }
}

export function watchMotion(): void {
  addEventListener(
    "animationstart",
    ({ target }) => (target as Element).getAnimations?.({ subtree: false }).forEach(note),
    true,
  );
}

/** The browser of a check always asks for reduced motion. */
export function findMotion(all: Drawn[]): PageFault[] {
  const isSpinner = ({ element, edges }: Drawn) =>
    lengthOf(edges, "y") <= MAX_SPINNER_PX && !!element.closest(PROGRESS);
  const message = "This moves although the browser asks for reduced motion.";
  return all
    .filter((drawn) => moved.has(drawn.element) && isShown(drawn) && !isSpinner(drawn))
    .map((at) => ({ rule: "ignores-reduced-motion", message, at }));
}
