import { scrubText, scrubUrl } from "../../capture/scrub.ts";
import type { BodyField } from "../../mock/hold/body.ts";
import type { HeldWrite } from "../../mock/hold/holds.ts";
import { MESSAGE_VERB } from "../../mock/hold/write.ts";
import { REDACTED } from "../../review/secrets/mask.ts";

/** A held write without its secrets, since a reviewer may be sharing their screen. */
export interface ScrubbedWrite {
  title: string;
  fields: BodyField[];
}

const MAX_READ_CHARS = 5_000;
const MAX_TITLE_CHARS = 240;
const MAX_VALUE_CHARS = 70;
/** How much of a long text is shown before the place where it differs from another. */
const LEAD_CHARS = 25;
const MAX_LINES = 5;
/** These repeat the title or only serve the protocol, so they are shown last. */
const ENVELOPE = /(^|\.)(query|operationName|extensions|jsonrpc|meta)(\.|$)/;

function scrubValue([name, value]: BodyField, secrets: string[]): string {
  const text = value.slice(0, MAX_READ_CHARS);
  // A parameter is where the scrubber knows the most names, and `auth.value` is as secret as `auth`.
  const parameters = name.split(/[.[\]]/).map((part) => `?${part.replace(/\W/g, "_")}=${text.replace(/\W/g, "x")}`);
  const hasSecretName = parameters.some((parameter) => scrubUrl(parameter).endsWith(`=${REDACTED}`));
  return hasSecretName ? REDACTED : scrubText(text, secrets);
}

export function scrubWrite({ write, fields }: Pick<HeldWrite, "write" | "fields">, origin: string, secrets: string[]) {
  const { verb, target, names } = write;
  const address = scrubText(target, secrets);
  const shown = address.startsWith(`${origin}/`) ? address.slice(origin.length) : address;
  const what = scrubText(names.join(", "), secrets);
  const title = verb === MESSAGE_VERB ? [verb, what, "to", shown] : [verb, shown, what];
  return {
    title: title.filter(Boolean).join(" "),
    fields: fields.map((field): BodyField => [scrubText(field[0], secrets), scrubValue(field, secrets)]),
  } satisfies ScrubbedWrite;
}

/** The start of a text, or the part of it where it first differs from one of `others`. */
function excerpt(text: string, others: string[], length: number): string {
  if (text.length <= length) return text;
  const other = others.find((each) => each !== text);
  const differsAt = other ? text.split("").findIndex((character, at) => character !== other[at]) : 0;
  const head = text.slice(0, length - 2 * LEAD_CHARS);
  if (differsAt < length - LEAD_CHARS) return `${text.slice(0, length)}…`;
  return `${head}…${text.slice(differsAt - LEAD_CHARS, differsAt + LEAD_CHARS)}…`;
}

/** What a card says of a write. Whatever tells it from the others that wait comes first, and is never cut off. */
export function describeWrite({ title, fields }: ScrubbedWrite, all: ScrubbedWrite[]) {
  const alike = all.filter((other) => other.title === title);
  const ranked = fields.map(([name, value]) => {
    const differing = alike.filter((other) => !other.fields.some((field) => field[0] === name && field[1] === value));
    const others = differing.flatMap((other) => other.fields.find((field) => field[0] === name)?.[1] ?? []);
    const shown = excerpt(value, others, MAX_VALUE_CHARS);
    const line = name ? `${excerpt(name, [], MAX_VALUE_CHARS)}: ${shown}` : shown;
    return { line, rank: 2 * differing.length + Number(!ENVELOPE.test(name)) };
  });
  const lines = [...new Set(ranked.sort((a, b) => b.rank - a.rank).map(({ line }) => line))];
  const rest = lines.length - MAX_LINES;
  const titles = all.map((other) => other.title).filter((other) => other.startsWith(title.slice(0, MAX_TITLE_CHARS)));
  return {
    title: excerpt(title, titles, MAX_TITLE_CHARS),
    lines: rest > 1 ? [...lines.slice(0, MAX_LINES), `and ${rest} more fields`] : lines,
  };
}
