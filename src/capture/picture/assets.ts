import { tapRequests } from "../../mock/tap.ts";
import type { Policy } from "./policy.ts";

/** An SVG drawn as an image loads nothing, so whatever the copy shows has to be written into it. */
export interface Assets {
  /** A file that the page has loaded already, mostly from the cache. Undefined if it cannot be had quietly. */
  read(url: string, shared?: boolean): Promise<Blob | undefined>;
  /** CSS with its files written in. */
  inline(css: string, base?: string, shared?: boolean): Promise<string>;
}

const READ_TIMEOUT_MS = 3_000;
const MAX_ASSET_BYTES = 4 * 1024 * 1024;
const CSS_URL = /url\("((?!data:|#)[^"]+)"\)/g;

function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result as string);
    reader.readAsDataURL(blob);
  });
}

export function openAssets(policy: Promise<Policy>): Assets {
  const files = new Map<string, Promise<Blob | undefined>>();

  async function load(url: string) {
    const signal = AbortSignal.timeout(READ_TIMEOUT_MS);
    const response = await tapRequests().fetch(url, { cache: "force-cache", signal });
    const blob = await response.blob();
    return response.ok && blob.size <= MAX_ASSET_BYTES ? blob : undefined;
  }

  // Another host's refusal would be an error in the page's console, so only those known to share are asked.
  async function read(url: string, shared?: boolean) {
    if (!(shared || new URL(url).origin === origin) || !(await policy).dataImages || !(await policy).mayFetch(url))
      return undefined;
    if (!files.has(url)) {
      files.set(
        url,
        load(url).catch(() => undefined),
      );
    }
    return files.get(url);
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
