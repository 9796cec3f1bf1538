import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import type { Page } from "playwright-core";
import { wideHash } from "../review/quick-hash.ts";
import { askCheck } from "./in-page.ts";
import type { Sighting } from "./page/traces.ts";

/** A place in the app's source as its build names it, which need not be from the repository's root. */
export interface ThrowPlace {
  path: string;
  line: number;
  column: number;
}

const FRAME = /(?<url>https?:\/\/[^\s()]+?):(?<line>\d+):(?<column>\d+)\)?$/gm;
const LIBRARY = /node_modules|\/\.vite\/|\/@vite\//;
const MAP_ADDRESS = /[#@] sourceMappingURL=(\S+)\s*$/;
const MAX_FRAMES = 8;
/** What a page throws when a guard has refused its request. */
const REFUSED_REQUEST = /failed to fetch|network ?error|load failed|aborted/i;
/** Chromium reports this as an error, though it only puts some work off by a frame. */
const HARMLESS = /ResizeObserver loop/;

export const isPagesOwn = ({ message }: Error, hasBlocked: boolean) =>
  !HARMLESS.test(message) && !(hasBlocked && REFUSED_REQUEST.test(message));

/** `text` is the error as it may be shown. */
export function sightingOfError(text: string, isBlank: boolean): Sighting {
  // Ports, ids and line numbers differ from one deployment to the next.
  const trace = wideHash(`uncaught-error ${text.replace(/https?:\/\/\S+|\d+/g, "#")}`);
  const message = `${isBlank ? "The page is blank, after an uncaught error" : "Uncaught error"}: ${text}`;
  return { rule: "uncaught-error", message, causes: [trace], traces: { exact: [trace], alike: [], spot: [] } };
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
export async function placeOfError(page: Page, { stack = "" }: Error): Promise<ThrowPlace | undefined> {
  const frames = [...stack.matchAll(FRAME)].flatMap(({ groups }) =>
    groups?.url && !LIBRARY.test(groups.url) ? [groups] : [],
  );
  const maps = new Map<string, TraceMap | undefined>();
  for (const { url = "", line, column } of frames.slice(0, MAX_FRAMES)) {
    if (!maps.has(url)) maps.set(url, await mapOf(page, url));
    const map = maps.get(url);
    const served = { line: Number(line), column: Number(column) - 1 };
    const place = map ? originalPositionFor(map, served) : { ...served, source: url };
    if (!place.source || place.line === null || LIBRARY.test(place.source)) continue;
    return { path: URL.parse(place.source)?.pathname ?? place.source, line: place.line, column: place.column + 1 };
  }
  return undefined;
}
