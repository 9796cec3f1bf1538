import { createHash } from "node:crypto";
import { storedPictures } from "../drafting.ts";

export const hashOf = (bytes) => createHash("sha256").update(bytes).digest("hex").slice(0, 10);

/** Each draft is on a button of its own, whose number names it in the composer and in the store. */
export const targetIn = (text) => Number(/Delete (\d+)/.exec(text)?.[1]);

/** Whether there is anything in a draft that the reviewer would miss. */
export const isBegun = ({ words, pictures, marks, discarded }) =>
  !discarded && (words !== "" || marks > 0 || pictures.some(({ isOwn }) => isOwn));

/** A draft as the composer shows it, and as it has to be stored. */
export const contentOf = ({ target, words, pictures }) => ({
  target,
  words,
  pictures: pictures.map(({ hash }) => hash),
});

/** What the reviewer has done, from which follows what they must see and what must be stored. */
export function createModel() {
  const drafts = new Map();
  return {
    drafts,
    begin(target, screenshot) {
      drafts.set(target, { target, words: "", pictures: [{ hash: screenshot }], marks: 0, discarded: false });
    },
    expected: () => [...drafts.values()].filter(isBegun).map(contentOf).sort(byTarget),
  };
}

const byTarget = (a, b) => a.target - b.target;

/** The review's comments, in the form of `expected`. A duplicate shows as a second entry. */
export async function storedIn(site) {
  const entries = (await site.comments()).map(async (comment) => ({
    target: targetIn(comment.anchor.quote?.exact),
    words: comment.body,
    pictures: await storedPictures(site, comment).then(
      (all) => all.map(hashOf),
      () => "a picture is missing from the store",
    ),
  }));
  return (await Promise.all(entries)).sort(byTarget);
}
