import type { CommentContext } from "../review/context.ts";
import { storyIn } from "../review/story.ts";
import { pageUrl } from "./page-url.ts";
import type { RecordedAct, Recorder } from "./recorder.ts";
import { type Scrub, scrubText } from "./scrub.ts";
import { secretsOnPage } from "./secrets.ts";
import { stepsTo } from "./steps.ts";

type StorybookWindow = Window & { __STORYBOOK_PREVIEW__?: { currentRender?: { renderId?: number } } };

/** The window that has Storybook's sidebar, if this page is its frame. */
export const manager = frameElement?.id === "storybook-preview-iframe" ? parent : undefined;

/** Each holds pairs, as in `label:Save;primary:!true`. */
const STATE_PARAMETERS = ["args", "globals"];
/** These tell no secret whatever their name, as in `showPassword:!true`. */
const KEYWORD_PAIR = /^[\w.[\]-]+:!(true|false|null|undefined)$/;
/** Longer pairs would crowd the rest out of a comment. */
const MAX_STATE_CHARS = 900;

/** The pairs that hold no secret. Scrubbed as one value, a single secret would take all the others with it. */
function harmlessPairs(state: string, scrub: Scrub): string {
  const pairs = state.split(";").filter((pair) => pair && (KEYWORD_PAIR.test(pair) || scrub(pair) === pair));
  while (encodeURIComponent(pairs.join(";")).length > MAX_STATE_CHARS) pairs.pop();
  return pairs.join(";");
}

/** The address of the story by itself. Its id is written in the code, so it stays even if it has a private word in it. */
function storyUrl(story: string, scrub: Scrub): string {
  const rest = new URL(location.href);
  // The frame's address keeps the last args that were set, also after a reset or on the next story.
  const current = new URLSearchParams((manager ?? window).location.search);
  const state = STATE_PARAMETERS.flatMap((name) => {
    const pairs = harmlessPairs(current.get(name) ?? "", scrub);
    return pairs ? `${new URLSearchParams({ [name]: pairs })}` : [];
  });
  const isInManager = rest.searchParams.has("path");
  const own = isInManager ? `path=/story/${story}` : `id=${story}`;
  for (const name of [isInManager ? "path" : "id", ...STATE_PARAMETERS]) rest.searchParams.delete(name);
  const url = new URL(pageUrl(rest.href, scrub));
  url.search = [own, url.search.slice(1), ...state].filter(Boolean).join("&");
  return url.href;
}

/**
 * What the reviewer did since the story was opened and got its present args. The manager changes both with no reload,
 * and a replay starts from the address as it is now.
 */
function actsOnStory(acts: RecordedAct[]): RecordedAct[] {
  const stateAt = (url: string) => `${storyIn(url)} ${new URL(url).searchParams.get("args") ?? ""}`;
  // Storybook names each showing of a story by the time at which it began.
  const openedAtMs = (window as StorybookWindow).__STORYBOOK_PREVIEW__?.currentRender?.renderId ?? 0;
  const ageMs = ({ event }: RecordedAct) => performance.now() - event.timeStamp;
  const isEarlier = (act: RecordedAct) =>
    stateAt(act.url) !== stateAt(location.href) || Date.now() - ageMs(act) < openedAtMs;
  return acts.slice(acts.findLastIndex(isEarlier) + 1);
}

/** A context that was captured in Storybook, made into that of the story which is showing. */
export function asStory(context: CommentContext, recorder: Recorder, element?: Element | null): CommentContext {
  const story = storyIn(location.href);
  if (!story) return context;
  const secrets = secretsOnPage(recorder);
  const scrub = (text: string) => scrubText(text, secrets);
  const { length } = stepsTo({ ...recorder, acts: actsOnStory(recorder.acts) }, element ?? undefined, scrub);
  const { steps, startUrl, ...rest } = context;
  return { ...rest, story, url: storyUrl(story, scrub), ...(length > 0 && { steps: steps?.slice(-length) }) };
}
