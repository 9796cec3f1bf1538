import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import type { Page } from "playwright-core";
import { wideHash } from "../review/quick-hash.ts";
import { askCheck } from "./in-page.ts";
import type { Sighting } from "./page/traces.ts";
import { pagePattern } from "./page-pattern.ts";
import { LoggedError } from "./traffic.ts";

/** A place in the app's source as its build names it, which need not be from the repository's root. */
export interface ThrowPlace {
  path: string;
  line: number;
  column: number;
}

const FRAME = /(?<url>https?:\/\/[^\s()]+?):(?<line>\d+):(?<column>\d+)\)?$/gm;
const LIBRARY = /node_modules|\/\.vite\/|\/@vite\//;
const MAP_ADDRESS = /[#@] sourceMappingURL=(\S+)\s*$/;
const BUILD_HASH = /[-.][\w-]{8,20}(?=\.m?js$)/;
const MAX_FRAMES = 8;
/** What a page throws when a guard has refused its request. */
const REFUSED_REQUEST = /failed to fetch|network ?error|load failed|aborted/i;
/** Chromium reports this as an error, though it only puts some work off by a frame. */
const HARMLESS = /ResizeObserver loop/;

export const isPagesOwn = ({ message }: Error, hasBlocked: boolean) =>
  !HARMLESS.test(message) && !(hasBlocked && REFUSED_REQUEST.test(message));

/** The frames of an error's stack that are not in a library, innermost first. */
function ownFrames({ stack = "" }: Error) {
  return [...stack.matchAll(FRAME)].flatMap(({ groups }) => (groups?.url && !LIBRARY.test(groups.url) ? [groups] : []));
}

/** `text` is the error as it may be shown. */
export function sightingOfError(
  text: string,
  error: Error,
  { url, isBlank }: { url: string; isBlank: boolean },
): Sighting {
  // Ports, ids and line numbers differ from one deployment to the next.
  const hash = (...parts: unknown[]) => wideHash(JSON.stringify([text.replace(/https?:\/\/\S+|\d+/g, "#"), ...parts]));
  const [frame] = ownFrames(error);
  const path = URL.parse(frame?.url ?? "")?.pathname;
  const traces = { exact: [hash(path?.replace(BUILD_HASH, ""))], alike: [hash("on", pagePattern(url))], spot: [] };
  const kind = error instanceof LoggedError ? "error that the page only logs" : "uncaught error";
  const message = `${isBlank ? "The page is blank, after an" : "An"} ${kind}: ${text}`;
  return { rule: "uncaught-error", message, causes: [hash(path, frame?.line, frame?.column)], traces };
}

async function mapOf(page: Page, url: string): Promise<TraceMap | undefined> {
  const code = await askCheck(page, "textAt", url);
  const address = MAP_ADDRESS.exec(code?.slice(code.lastIndexOf("sourceMappingURL=") - 2) ?? "")?.[1];
  if (!address) return undefined;
  const isInline = address.startsWith("data:");
  const mapUrl = isInline ? url : new URL(address, url).href;
  const json = isInline
    ? Buffer.from(address.slice(address.indexOf(",") + 1), "base64").toString()
    : await askCheck(page, "textAt", mapUrl);
  try {
    return new TraceMap(json ?? "", mapUrl);
  } catch {
    // It is missing, and the server has answered with its page.
    return undefined;
  }
}

/** Where the app's own code threw an error, as far as its source maps say. */
export async function placeOfError(page: Page, error: Error): Promise<ThrowPlace | undefined> {
  const maps = new Map<string, TraceMap | undefined>();
  for (const { url = "", line, column } of ownFrames(error).slice(0, MAX_FRAMES)) {
    if (!maps.has(url)) maps.set(url, await mapOf(page, url));
    const map = maps.get(url);
    const served = { line: Number(line), column: Number(column) - 1 };
    const place = map ? originalPositionFor(map, served) : { ...served, source: url };
    if (!place.source || place.line === null || LIBRARY.test(place.source)) continue;
    return { path: URL.parse(place.source)?.pathname ?? place.source, line: place.line, column: place.column + 1 };
  }
  return undefined;
}
