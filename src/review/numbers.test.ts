import { expect, it } from "vitest";
import { nextNumber, numbered } from "./numbers.ts";

const numbersOf = (...stored) => numbered(stored.map((number) => ({ number }))).map(({ number }) => number);

it("leaves a number with the older of two comments that were posted at once", () => {
  expect(numbersOf(1, 2, 2)).toEqual([1, 2, 3]);
  expect(nextNumber([{ number: 1 }, { number: 2 }, { number: 2 }])).toBe(4);
  expect(numbersOf(1, 2, 2, 4)).toEqual([1, 2, 3, 4]);
});

it("numbers the comments of a writer that stores no number, or a bad one", () => {
  expect(numbersOf(undefined, 2, undefined, 4, -1, 1.5)).toEqual([1, 2, 3, 4, 5, 6]);
});
