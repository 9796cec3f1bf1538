import { InvalidArgumentError } from "commander";

/** Reads an option that takes several of some words, repeated or with commas between. */
export function severalOf<Word extends string>(words: readonly Word[]) {
  return (text: string, earlier: Word[] = []): Word[] => {
    const given = text.split(",").map((word) => word.trim() as Word);
    if (given.every((word) => words.includes(word))) return [...earlier, ...given];
    throw new InvalidArgumentError(`Choose from ${words.join(", ")}.`);
  };
}
