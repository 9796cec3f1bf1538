import type { BodyField } from "./body.ts";
import type { Write } from "./write.ts";

// Without the overlay there is no scrubber, so only what plainly names a record is shown, and all else is left out.

const RECORD_NUMBER = /^(\d{1,12}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})$/i;
const ID_NAME = /(^|[\W_])id$|[a-z]Id$/;
const SESSION_NAME = /session|token|auth|secret/i;
const PLAIN_SEGMENT = /^(\d{1,12}|[a-z_.,-]{1,20}|v\d+|:id)$/;
const MAX_IDS = 5;

const namesRecord = ([name, value]: BodyField) =>
  RECORD_NUMBER.test(value) && (ID_NAME.test(name) || value.length < 3) && !SESSION_NAME.test(name);

const plainPath = (path: string) =>
  path.replace(/(?<=\/)[^/]+/g, (segment) => (PLAIN_SEGMENT.test(segment) ? segment : "…"));

function plainAddress(target: string): string {
  if (!URL.canParse(target)) return target;
  const { host, pathname, searchParams } = new URL(target);
  const query = [...searchParams].map((field) => (namesRecord(field) ? field.join("=") : "…")).join("&");
  return `${host === location.host ? "" : host}${plainPath(pathname)}${query && `?${query}`}`;
}

/** The words of the browser's own dialog, which asks about a write on a page that has no overlay. */
export function questionAbout({ verb, target, names, keys }: Write, fields: BodyField[]): string {
  const calls = keys?.map(plainPath).join(", ");
  const ids = fields.filter(namesRecord).slice(0, MAX_IDS);
  return [
    `This page shows mocked data. Send ${calls ?? "this message"} to the real server?\n`,
    [verb, plainAddress(target), ...names].join(" "),
    ...ids.map((field) => field.join(": ")),
  ].join("\n");
}
