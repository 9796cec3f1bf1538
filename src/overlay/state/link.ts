import { effect, signal, untracked } from "@preact/signals";
import type { Comment } from "../../review/comment.ts";
import { openPin } from "../pins/actions.ts";
import { found, places } from "../pins/places.ts";
import { comments, commentsById } from "./comments.ts";
import { goTo, isOutOfReach, onThisSite } from "./other-page.ts";
import { isHere } from "./page.ts";
import { signedOut } from "./session.ts";
import { shell } from "./shell.ts";
import { askToSignIn, notify, threadId } from "./view.ts";

const PARAMETER = "maple-comment";

/** The comment to scroll to once its element is on the page, which an app may render late. */
const wanted = signal<string>();

export function linkTo(comment: Comment): string {
  const url = onThisSite(comment);
  url.searchParams.set(PARAMETER, comment.id);
  return url.href;
}

/** Opens a comment or draft of this page, and brings its element into view. */
export function reveal(id: string): void {
  openPin(id);
  wanted.value = id;
}

export function jumpTo(comment: Comment): void {
  if (isHere(comment) || isOutOfReach(comment)) reveal(comment.id);
  else goTo(linkTo(comment));
}

/** Opens the comment that the page's address names, once the comments have been read. */
export function followLink(): void {
  let linked = new URL(shell.address).searchParams.get(PARAMETER);
  const stop = effect(() => {
    const id = linked;
    if (id && !comments.value && signedOut.value) askToSignIn();
    if (!id || !comments.value) return;
    linked = null;
    untracked(() => {
      if (commentsById.value.has(id)) reveal(id);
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
