import { tapRequests } from "../../mock/tap.ts";
import type { CapturePolicy } from "./policy.ts";

/** An SVG drawn as an image loads nothing, so whatever the copy shows has to be written into it. */
export interface PageAssets {
  /** A file that the page has loaded already, mostly from the cache. Undefined if asking might log an error. */
  read(url: string, shared?: boolean): Promise<Blob | undefined>;
  /** CSS with its files written in. */
  inline(css: string, base?: string, shared?: boolean): Promise<string>;
}

const READ_TIMEOUT_MS = 3_000;
const MAX_ASSET_BYTES = 4 * 1024 * 1024;
/** A `url()` that names a file, and not data or a part of this document. */
const CSS_URL = /url\("((?!data:|#)[^"]+)"\)/g;

function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result as string);
    reader.readAsDataURL(blob);
  });
}

export function openAssets(policy: Promise<CapturePolicy>): PageAssets {
  const files = new Map<string, Promise<Blob | undefined>>();

  async function load(url: string) {
    const signal = AbortSignal.timeout(READ_TIMEOUT_MS);
    const response = await tapRequests().fetch(url, { cache: "force-cache", signal });
    const blob = await response.blob();
    return response.ok && blob.size <= MAX_ASSET_BYTES ? blob : undefined;
  }

  // Another host's refusal would be an error in the page's console, so only those known to share are asked.
  async function read(url: string, shared?: boolean) {
    if (!shared && new URL(url).origin !== origin) return undefined;
    const { dataImages, mayFetch } = await policy;
    if (!dataImages || !mayFetch(url)) return undefined;
    const file = files.get(url) ?? load(url).catch(() => undefined);
    files.set(url, file);
    return file;
  }

  async function inline(css: string, base = document.baseURI, shared?: boolean) {
    const written = await Promise.all(
      [...css.matchAll(CSS_URL)].map(async ([, url = ""]) => {
        const blob = URL.canParse(url, base) && (await read(new URL(url, base).href, shared));
        return blob ? dataUrl(blob) : "data:,";
      }),
    );
    return css.replace(CSS_URL, () => `url("${written.shift()}")`);
  }

  return { read, inline };
}
