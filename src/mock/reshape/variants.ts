// A copied item needs values of its own wherever the app may use one as a key. Each keeps the type and form of the
// real value, so that whatever parses, links or formats it still works.
import { isEmail } from "./prose.ts";

/** Gives the value for a copy. It is different for each round, of which the first is 1. */
export type Variant = (value: unknown, round: number) => unknown;

const NUMBER_STEP = 100_000;
const DAY_MS = 86_400_000;
const HEX_OR_UUID = /^[\da-f-]{12,}$/i;
const ULID = /^[\dA-Z]{26}$/;
/** The three characters before the last seven. Ids that were made one after another differ at one end or the other. */
const MIDDLE = /\w{3}(?=\w{7}$)/;
const ADDRESS = /^(https?:\/\/|\/)\S*$/;
/** Such as a currency's or an airport's. `Intl` throws on one of another length. */
const LETTER_CODE = /^[A-Z]{2,3}$/;
const LAST_DIGITS = /\d+(?=\D*$)/;
const ISO_DAY = /^\d{4}-\d\d-\d\d(?=$|[T ])/;

/** An id that is clear of those that real items are likely to have. */
export const idVariant: Variant = (id, round) => {
  if (typeof id === "number") return id + round * NUMBER_STEP;
  if (typeof id === "bigint") return id + BigInt(round * NUMBER_STEP);
  if (typeof id !== "string") return id;
  if (/^\d+$/.test(id)) return String(idVariant(BigInt(id), round)).padStart(id.length, "0");
  if (isEmail(id)) return id.replace("@", `.copy${round}@`);
  // With another fragment, a link or a picture still leads to the same thing.
  if (ADDRESS.test(id)) return `${id}${id.includes("#") ? "-" : "#"}copy${round}`;
  if (LETTER_CODE.test(id)) return laterLetters(id, round);
  if (!/\p{L}/u.test(id) && LAST_DIGITS.test(id) && !HEX_OR_UUID.test(id)) {
    return id.replace(LAST_DIGITS, (digits) => String(BigInt(digits) + BigInt(round)).padStart(digits.length, "0"));
  }
  if (!HEX_OR_UUID.test(id) && !ULID.test(id)) return `${id}-copy${round}`;
  // The new characters are digits, which are valid in both hex and ULIDs.
  const shifted = (text: string) => String((Number.parseInt(text, 36) + round) % 1_000).padStart(3, "0");
  return MIDDLE.test(id) ? id.replace(MIDDLE, shifted) : `${id}-copy${round}`;
};

function laterLetters(code: string, steps: number): string {
  if (!code || !steps) return code;
  const letter = code.charCodeAt(code.length - 1) - "A".charCodeAt(0) + steps;
  return (
    laterLetters(code.slice(0, -1), Math.floor(letter / 26)) + String.fromCharCode("A".charCodeAt(0) + (letter % 26))
  );
}

export const wordsVariant: Variant = (text, round) => `${text} (${round + 1})`;

const spanOf = (numbers: number[]) =>
  numbers.reduce((a, b) => Math.max(a, b)) - numbers.reduce((a, b) => Math.min(a, b));

/** Goes on counting from the real values, such as ranks. */
export function countVariant(real: number[]): Variant {
  const step = spanOf(real) + 1;
  return (value, round) => (value as number) + round * step;
}

/** The time of a date, or of a text that begins with a day. It is NaN for anything else. */
export function timeOf(value: unknown): number {
  if (value instanceof Date) return value.getTime();
  return typeof value === "string" ? Date.parse(ISO_DAY.exec(value)?.[0] ?? "") : Number.NaN;
}

/** Moves on by whole days, into the past if the list has its newest first. `unitMs` is that of a numeric time. */
export function dateVariant(real: unknown[], unitMs = 1): Variant {
  const times = real.map((value) => (typeof value === "number" ? value * unitMs : timeOf(value)));
  const direction = (times[0] ?? 0) > (times.at(-1) ?? 0) ? -1 : 1;
  const stepMs = direction * (Math.floor(spanOf(times) / DAY_MS) + 1) * DAY_MS;
  return (value, round) => {
    if (typeof value === "number") return value + (round * stepMs) / unitMs;
    const moved = new Date(timeOf(value) + round * stepMs);
    if (typeof value !== "string") return moved;
    const day = ISO_DAY.exec(moved.toJSON() ?? "")?.[0];
    return day ? value.replace(ISO_DAY, day) : value;
  };
}
