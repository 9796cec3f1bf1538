import { head } from "../anchor/text.ts";
import type { CommentContext } from "../review/context.ts";
import type { Recorder } from "./recorder.ts";
import type { Scrub } from "./scrub.ts";

const MAX_LINES = 8;
const MAX_ERROR_CHARS = 400;
const MAX_URL_CHARS = 200;
/** This is far more than is kept, so that a secret is still whole when it is looked for. */
const MAX_SCRUBBED_CHARS = 5_000;
const MAX_VALUES = 60;
const FILE_INITIATORS = ["img", "script", "link", "css", "iframe", "video", "audio"];
const FORMAT_SPECIFIER = /%[sdifoOc]/g;

function show(value: unknown): string {
  try {
    if (typeof value !== "object" || !value) return String(value);
    const { stack, nodeName } = value as Error & Node;
    if (nodeName) return `<${nodeName.toLowerCase()}>`;
    if (typeof stack === "string") {
      const frame = stack.split("\n").find((line) => /:\d+:\d+/.test(line) && !line.includes("/overlay.js"));
      return `${value} ${frame?.trim() ?? ""}`.trim();
    }
    let values = 0;
    const seen = new Set<unknown>();
    return JSON.stringify(value, (_key, inner) => {
      values++;
      if (values > MAX_VALUES || seen.has(inner)) return undefined;
      if (typeof inner === "object" && inner) seen.add(inner);
      return typeof inner === "bigint" || inner instanceof Error ? String(inner) : inner;
    });
  } catch {
    return "[object]";
  }
}

/** The line that the console shows, with its `%s` filled in. */
function format([first, ...rest]: unknown[]): string {
  const fill = (mark: string) => {
    const value = rest.length ? show(rest.shift()) : mark;
    return mark === "%c" ? "" : value;
  };
  return [typeof first === "string" ? first.replace(FORMAT_SPECIFIER, fill) : show(first), ...rest.map(show)].join(" ");
}

/** The last few items, without repeats. */
function latest<T>(items: T[]): T[] {
  const distinct = new Map(items.toReversed().map((item) => [JSON.stringify(item), item]));
  return [...distinct.values()].slice(0, MAX_LINES).reverse();
}

const cut = (text: string, scrub: Scrub, chars: number) => head(scrub(text.slice(0, MAX_SCRUBBED_CHARS)), chars);

export function consoleErrors({ errors }: Recorder, scrub: Scrub): string[] {
  return latest(errors.map((args) => cut(format(args), scrub, MAX_ERROR_CHARS)));
}

export function failedRequests({ sent }: Recorder, scrub: Scrub): NonNullable<CommentContext["failedRequests"]> {
  // Images, scripts and styles do not pass through the tap. Safari does not give their status.
  const files = (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
    .filter(({ initiatorType }) => FILE_INITIATORS.includes(initiatorType))
    .map(({ name, responseStatus }) => ({ method: "GET", url: name, status: responseStatus || undefined }));
  return latest(
    [...files, ...sent]
      .filter(({ status }) => status !== undefined && (status === 0 || status >= 400))
      .map(({ method, url, status }) => ({
        method: head(method, 20),
        url: cut(url, scrub, MAX_URL_CHARS),
        ...(status && { status }),
      })),
  );
}
