import { itemOf, sectionOf, textsIn } from "../../anchor/item.ts";
import { head, tidy } from "../../anchor/text.ts";
import { MAX_WORD_CHARS } from "../../capture/identity.ts";
import type { StepIdentity } from "../../review/context.ts";

/** More than were recorded, since a fix may have put others before them. */
const MAX_TEXTS = 64;
/** These change while the record stays the same. */
const RELATIVE_TIME = /\bago\b|^(just now|now|today|yesterday|\d+ ?[smhdw])$/i;
const PASSING_PARAMETER = /csrf|nonce|token|^utm_/i;

/** Without case and punctuation, which a fix may change. */
const plain = (text: string) =>
  head(tidy(text), MAX_WORD_CHARS)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "") || text.trim();

/** The share of the recorded words that a part of the page has, or 0 if it lacks those that name the record. */
function agreement(part: Node, { words, rows, shared }: StepIdentity): number {
  const now = new Set(textsIn(part, MAX_TEXTS).map(({ data }) => plain(data)));
  const lasting = words.filter((word) => !RELATIVE_TIME.test(word));
  const recorded = lasting.length ? lasting : words;
  const has = (word: string) => now.has(plain(word));
  // A row is named by its first word, and any number before that. Its state, sums and dates follow, and may change.
  const nameEnd = recorded.findIndex((word) => /\p{L}/u.test(word)) + 1;
  const name = rows && shared ? recorded : recorded.slice(0, nameEnd || 1);
  return name.every(has) ? recorded.filter(has).length / recorded.length : 0;
}

/** A card is known by its neighbours. For one that has lost them, this is the nearest part with more than controls. */
function loneCard(element: Element): Element {
  let card = element.parentElement ?? element;
  const saysMore = () => textsIn(card).some(({ parentElement }) => !parentElement?.closest("a,button"));
  while (card.parentElement && !saysMore()) card = card.parentElement;
  return card;
}

/** How well the words around an element agree with the recorded ones, from 0 to 1. */
export function rowAgreement(element: Element, identity: StepIdentity): number {
  return agreement(itemOf(element) ?? (identity.rows ? loneCard(element) : sectionOf(element)), identity);
}

/** A target without its origin and without a form's token, both of which differ on another server. */
function targetOf(href: string): string {
  if (!URL.canParse(href, location.origin)) return href;
  const { pathname, searchParams, hash } = new URL(href, location.origin);
  return `${pathname}?${[...searchParams].filter(([name]) => !PASSING_PARAMETER.test(name))}${hash}`;
}

/** The step's link target, unless that is a placeholder which any link may have. */
export const recordedTarget = (identity: StepIdentity | undefined) =>
  /^#[a-z!]*$/i.test(identity?.href ?? "") ? undefined : identity?.href;

export function hasTarget(element: Element, href: string): boolean {
  const now = element.getAttribute("href");
  return now !== null && targetOf(now) === targetOf(href);
}
