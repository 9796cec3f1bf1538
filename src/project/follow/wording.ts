import { oneLine } from "../../review/describe.ts";
import { CHOICE_KEY } from "./choice.ts";

export const quoted = (branch: string) => JSON.stringify(oneLine(branch, 255));

/** One argument of a command that somebody may paste. A branch's name can hold `$(`, `;` and quotes. */
export function shellWord(text: string): string {
  const word = oneLine(text, 300);
  return /^\w[\w./-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The command that gives a branch the review of `review`. */
export const choiceCommand = (branch: string, review: string) =>
  `\`git config ${shellWord(`branch.${branch}.${CHOICE_KEY}`)} ${shellWord(review)}\``;
