import { untappedFetch } from "../../../mock/current-tap.ts";
import type { CapturePolicy } from "../capture-policy.ts";
import { isWebKit } from "../engine.ts";

/** The only ways in which a capture reads a file. Each gives nothing where asking is not safe, or fails. */
export interface CaptureFiles {
  /** A file of the page's own origin, if the browser has it stored. The server never hears of this. */
  cached(url: string): PendingFile;
  /** A font, a style sheet or a sprite sheet. It is the same each time, so its server may be asked. */
  fixed(url: string): PendingFile;
  /** An image that the page has loaded and that has to be asked for again, if its host shares it and it does not change. */
  again(url: string, referrerPolicy?: ReferrerPolicy): PendingFile;
  mayFetch(url: string): boolean;
}

type PendingFile = Promise<Blob | undefined>;

export const READ_TIMEOUT_MS = 3_000;
const MAX_FILE_BYTES = 12 * 1024 * 1024;

/** WebKit sends a request that is marked `only-if-cached` to the server. */
export const canReadCacheAlone = () => !isWebKit();

export const isForeign = (url: string) => url.startsWith("http") && new URL(url).origin !== origin;

export const withoutFragment = (url: string) => url.replace(/#.*/s, "");

export function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result as string);
    reader.readAsDataURL(blob);
  });
}

function request(url: string, init: RequestInit) {
  const credentials = isForeign(url) ? "omit" : "same-origin";
  return untappedFetch(url, { ...init, credentials, signal: AbortSignal.timeout(READ_TIMEOUT_MS) });
}

const bodyOf = (response: Response) => (response.ok ? response.blob() : undefined);

/** The cache may hold the answer to the page's own request, to which hosts such as S3 add no CORS header. */
function sharedAnswer(url: string, init: RequestInit = {}) {
  return request(url, { ...init, cache: "force-cache" }).catch((error) => {
    if (error.name !== "TypeError" || !isForeign(url)) throw error;
    return request(url, { ...init, cache: "no-store" });
  });
}

/** A service for placeholders gives another picture each time, so what is not plainly a file has to come twice alike. */
async function steadyImage(url: string, init: RequestInit) {
  const response = await sharedAnswer(url, init);
  const { headers, redirected } = response;
  const file = await bodyOf(response);
  const isFile = !redirected && headers.has("last-modified") && !headers.get("cache-control")?.includes("no-store");
  if (!file || isFile) return file;
  const again = await bodyOf(await request(url, { ...init, cache: "no-store" }));
  return again && (await dataUrl(again)) === (await dataUrl(file)) ? file : undefined;
}

/** Whether each place shares its files. A place is a host and its first folder, which on a shared host is a bucket. */
const sharing = new Map<string, Promise<boolean>>();

/**
 * A refusal is an error in the page's console, and nothing tells of it beforehand. So one file of each place is tried
 * first, and a place that has refused is not asked again until the page is reloaded.
 */
export async function ifShared<T>(url: string, kind: string, load: () => Promise<T>): Promise<T | undefined> {
  if (!isForeign(url)) return load();
  const { origin, pathname } = new URL(url);
  const place = `${kind} ${origin}${/^\/[^/]*\//.exec(pathname) ?? ""}`;
  const known = sharing.get(place);
  if (known) return (await known) ? load() : undefined;
  const first = load();
  const shares = first.then(
    () => true,
    (error) => {
      if (error.name === "TimeoutError" || !navigator.onLine) sharing.delete(place);
      return false;
    },
  );
  sharing.set(place, shares);
  return first;
}

/** Each miss is an error in the page's console too. */
const notInCache = new Set<string>();

async function fromCache(url: string) {
  if (!canReadCacheAlone() || isForeign(url) || notInCache.has(url)) return undefined;
  return request(url, { cache: "only-if-cached", mode: "same-origin" }).then(bodyOf, () => {
    notInCache.add(url);
    return undefined;
  });
}

export function openFiles(policy: CapturePolicy): CaptureFiles {
  const files = new Map<string, PendingFile>();
  const mayFetch = (url: string) => policy.dataImages && policy.mayFetch(url);

  async function read(address: string, load: (url: string) => PendingFile) {
    const url = withoutFragment(address);
    if (url === withoutFragment(location.href) || !mayFetch(url)) return undefined;
    if (!files.has(url)) files.set(url, load(url));
    const file = await files.get(url)?.catch(() => undefined);
    return file && file.size <= MAX_FILE_BYTES ? file : undefined;
  }

  return {
    mayFetch,
    cached: (address) => read(address, fromCache),
    fixed(address) {
      // A host that has served the page a font shares it, whatever it does with its style sheets.
      const kind = /\.css\b/.test(address) ? "sheet" : "file";
      return read(address, (url) => ifShared(url, kind, () => sharedAnswer(url).then(bodyOf)));
    },
    again: (address, referrerPolicy = "") =>
      read(address, (url) => ifShared(url, "image", () => steadyImage(url, { referrerPolicy }))),
  };
}
