import { untappedFetch } from "../../mock/current-tap.ts";
import type { CapturePolicy } from "./policy.ts";

/** An SVG drawn as an image loads nothing, so whatever the copy shows has to be written into it. */
export interface PageAssets {
  /** A sprite sheet that the page has loaded, or a font's file, which is `shared`. Undefined if asking is not safe. */
  read(url: string, shared?: boolean): Promise<Blob | undefined>;
  /** CSS with its files written in. */
  inline(css: string, base?: string, shared?: boolean): Promise<string>;
}

type PendingFile = Promise<Blob | undefined>;

const READ_TIMEOUT_MS = 3_000;
const MAX_ASSET_BYTES = 4 * 1024 * 1024;
/** A larger image is likely a photograph, and too big as a PNG. */
const MAX_LOSSLESS_PIXELS = 1_000_000;
/** A `url()` that names a file, and not data or a part of this document. */
const CSS_URL = /url\("((?!data:|#)[^"]+)"\)/g;

function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result as string);
    reader.readAsDataURL(blob);
  });
}

/**
 * An image that the page is showing, from memory. Such an image is complete at once, whatever its headers say. No
 * request follows: being lazy keeps the browser from starting one now, and losing the address from starting one later.
 */
function decoded(url: string): PendingFile | undefined {
  const image = new Image();
  image.loading = "lazy";
  image.src = url;
  const { naturalWidth: width, naturalHeight: height } = image;
  const canvas = new OffscreenCanvas(width, height);
  if (width) canvas.getContext("2d")?.drawImage(image, 0, 0);
  image.removeAttribute("src");
  if (!width) return undefined;
  const type = width * height > MAX_LOSSLESS_PIXELS ? "image/webp" : "image/png";
  // It fails for an image that was redirected to another origin.
  return canvas.convertToBlob({ type }).catch(() => undefined);
}

async function fetched(url: string, init: RequestInit) {
  const response = await untappedFetch(url, { ...init, signal: AbortSignal.timeout(READ_TIMEOUT_MS) });
  return response.ok ? response.blob() : undefined;
}

/** A font or a sprite sheet is the same file each time, so the server may be asked if the cache has lost it. */
const staticFile = (url: string) => fetched(url, { cache: "force-cache" });
const cachedFile = (url: string) => fetched(url, { cache: "only-if-cached", mode: "same-origin" });

/** Looking in the cache for an image that is not there makes the browser forget its decoded copy. */
const decodedBefore: Record<string, PendingFile | undefined> = {};

/** An image may count a visit or be a new captcha, so the server never hears of it. An SVG is sharper from its source. */
async function shownImage(url: string) {
  const pixels = decoded(url) ?? decodedBefore[url];
  if (pixels && !url.includes(".svg")) return pixels;
  decodedBefore[url] = pixels;
  return cachedFile(url).catch(() => pixels);
}

export function openAssets(policy: Promise<CapturePolicy>): PageAssets {
  const files = new Map<string, PendingFile>();

  // Another host's refusal would be an error in the page's console, so only those known to share are asked.
  async function read(
    address: string,
    shared?: boolean,
    load = shared || address.endsWith(".svg") ? staticFile : cachedFile,
  ) {
    const [url = ""] = address.split("#");
    const isThePage = url === location.href.split("#")[0];
    if (isThePage || (!shared && new URL(url).origin !== origin)) return undefined;
    const { dataImages, mayFetch } = await policy;
    if (!dataImages || !mayFetch(url)) return undefined;
    if (!files.has(url))
      files.set(
        url,
        load(url).catch(() => undefined),
      );
    const file = await files.get(url);
    return file && file.size <= MAX_ASSET_BYTES ? file : undefined;
  }

  async function inline(css: string, base = document.baseURI, shared?: boolean) {
    const written = await Promise.all(
      [...css.matchAll(CSS_URL)].map(async ([, url = ""]) => {
        const load = shared ? staticFile : shownImage;
        const blob = URL.canParse(url, base) && (await read(new URL(url, base).href, shared, load));
        return blob ? dataUrl(blob) : "data:,";
      }),
    );
    return css.replace(CSS_URL, () => `url("${written.shift()}")`);
  }

  return { read, inline };
}
