import { effect, signal, untracked } from "@preact/signals";
import { chooseForTab, switchTo, wasOpenedAfresh } from "../../mock/switch.ts";
import { forget, RECIPE_KEY, recall, remember } from "../../mock/tab-storage.ts";
import type { Comment } from "../../review/comment.ts";
import { replayLink } from "../../review/recipe.ts";
import type { CommentFindings } from "../../review/withhold.ts";
import { openPin } from "../pins/actions.ts";
import { found, places } from "../pins/places.ts";
import { comments, commentsById } from "./comments.ts";
import { goTo, isOutOfReach, onThisSite } from "./other-page.ts";
import { bringsOwnData, COMMENT_PARAMETER, recipeOf, showsDataOf } from "./own-data.ts";
import { isHere } from "./page.ts";
import { signedOut } from "./session.ts";
import { shell } from "./shell.ts";
import { askToSignIn, notify, showSide, side, threadId } from "./view.ts";

/** Set in the tab while a jump from the panel is on its way to another page. */
const FROM_PANEL_KEY = "maple-from-panel";

/** The comment to scroll to once its element is on the page, which an app may render late. */
const wanted = signal<string>();

function withComment(address: string | URL, { id }: Comment): string {
  const url = new URL(address);
  url.searchParams.set(COMMENT_PARAMETER, id);
  return url.href;
}

export const linkTo = (comment: Comment) => withComment(onThisSite(comment), comment);

/** Opens a comment or draft of this page, and brings its element into view. */
export function reveal(id: string): void {
  openPin(id);
  wanted.value = id;
}

/** Loads an address with the data that a comment or draft was written about. */
export function goWithDataOf(comment: CommentFindings, address: string): void {
  const recipe = recipeOf(comment);
  const link = replayLink(address, recipe);
  // The tab keeps the choice too, since a redirect may drop it from the address.
  chooseForTab(recipe);
  const withoutFragment = (url: string) => url.split("#")[0];
  // Going to the address that the page has, or to another fragment of it, would load nothing.
  if (withoutFragment(link) === withoutFragment(location.href)) switchTo(recipe, link);
  else goTo(link);
}

/** Whether a comment or draft can be shown without loading a page. */
export const isAtHand = (comment: CommentFindings) =>
  isOutOfReach(comment) || (isHere(comment) && !bringsOwnData(comment));

export function goToPageOf(comment: CommentFindings, address: string): void {
  if (bringsOwnData(comment)) goWithDataOf(comment, address);
  else goTo(showsDataOf(comment) ? replayLink(address, recipeOf(comment)) : address);
}

export function jumpTo(comment: Comment): void {
  if (isAtHand(comment)) {
    reveal(comment.id);
  } else {
    if (side.peek() === "panel") remember(FROM_PANEL_KEY, comment.id);
    goToPageOf(comment, linkTo(comment));
  }
}

/** Takes the comment out of the address, so that a reload does not open its thread again. The rest keeps its spelling. */
function leaveLink() {
  const url = new URL(location.href);
  if (!url.searchParams.has(COMMENT_PARAMETER)) return;
  const pairs = url.search.slice(1).split("&");
  url.search = pairs.filter((pair) => !pair.startsWith(`${COMMENT_PARAMETER}=`)).join("&");
  // Past the app's router, which may have wrapped this method.
  History.prototype.replaceState.call(history, history.state, "", url);
}

function arriveAt(comment: Comment) {
  // A link from a pull request or an inbox has no recipe. A reload may be the reviewer's leaving the mock.
  const lacksRecipe = wasOpenedAfresh() && !new URL(shell.address).searchParams.has(RECIPE_KEY);
  const recipe = recipeOf(comment);
  if (lacksRecipe && recipe && !showsDataOf(comment) && isHere(comment))
    return switchTo(recipe, withComment(location.href, comment));
  if (recall(FROM_PANEL_KEY) === comment.id) showSide("panel");
  forget(FROM_PANEL_KEY);
  reveal(comment.id);
  const stop = effect(() => {
    if (threadId.value === comment.id) return;
    queueMicrotask(() => stop());
    leaveLink();
  });
}

/** Opens the comment that the page's address names, once the comments have been read. */
export function followLink(): void {
  let linked = new URL(shell.address).searchParams.get(COMMENT_PARAMETER);
  const stop = effect(() => {
    const id = linked;
    if (id && !comments.value && signedOut.value) askToSignIn();
    if (!id || !comments.value) return;
    linked = null;
    untracked(() => {
      const comment = commentsById.value.get(id);
      if (comment) arriveAt(comment);
      else notify("That comment is not in this review any more.");
    });
  });
  shell.signal.addEventListener("abort", stop);
}

effect(function scrollToWanted() {
  const id = wanted.value;
  const place = id ? places.value.get(id) : undefined;
  if (!id || !place) return;
  wanted.value = undefined;
  const stillOpen = threadId.peek() === id || !commentsById.peek().has(id);
  const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth";
  const subject = found.get(id);
  const element = subject?.range?.startContainer.parentElement ?? subject?.element;
  if (stillOpen && !place.tip) element?.scrollIntoView({ block: "center", inline: "nearest", behavior });
});
