import { expect } from "vitest";

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };
const decoded = (html) => html.replace(/&(amp|lt|gt|quot|#39);/g, (_, name) => ENTITIES[name]);

/** What a browser sends when the button with this label is pressed on a comment's page. */
export function answerIn(html, label, words = typedIn(html)) {
  const [, action, inside] = /<form class="stack" method="post" action="(\/inbox[^"]+)">(.*?)<\/form>/s.exec(html);
  const verb = new RegExp(`name="do" value="(\\w+)">${label}<`).exec(inside)?.[1];
  expect(verb, `a button ${label}`).toBeDefined();
  const hidden = [...inside.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)];
  const form = [...hidden.map(([, name, value]) => [name, decoded(value)]), ["words", words], ["do", verb]];
  return { action: decoded(action), form };
}

export const typedIn = (html) => decoded(/<textarea[^>]*>(.*?)<\/textarea>/s.exec(html)[1]);

export const buttonsIn = (html) => [...html.matchAll(/name="do" value="\w+">([^<]+)/g)].map(([, label]) => label);

/** The numbers of the comments in a list. */
export const numbersIn = (html) => [...html.matchAll(/class="number">#(\d+)/g)].map(([, number]) => Number(number));

export const countsIn = (html) =>
  Object.fromEntries(
    [...html.matchAll(/>([\w ]+) <span class="count">(\d+)/g)].map(([, name, n]) => [name, Number(n)]),
  );

/** The address of the first link with this text. */
export function linkIn(html, text) {
  const href = new RegExp(`href="([^"]+)"[^>]*>${text}<`).exec(html)?.[1];
  return href && decoded(href);
}
