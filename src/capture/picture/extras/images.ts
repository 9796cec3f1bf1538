import { splitOutside } from "../../../review/selector-list.ts";
import { withFrames } from "../../encoding.ts";
import { isWebKit } from "../engine.ts";
import { SVG_NAMESPACE, tag } from "../markup.ts";
import { pixelsOf } from "../pixels.ts";
import {
  type CaptureFiles,
  canReadCacheAlone,
  dataUrl,
  ifShared,
  isForeign,
  READ_TIMEOUT_MS,
  withoutFragment,
} from "./files.ts";

/** An image that can be written into the copy. */
interface Written {
  src: string;
  /** Set where it has more pixels than its natural size. */
  density?: number;
}

/** What the browser holds of an image. It has no `pixels` if another origin keeps them to itself. */
interface InMemory {
  width: number;
  height: number;
  pixels: Promise<Written | undefined>;
}

/** A larger image is likely a photograph, and too big as a PNG. */
const MAX_LOSSLESS_PIXELS = 1_000_000;
/** A small SVG is often shown enlarged, so it is drawn with about this many pixels to a side. */
const VECTOR_SIDE = 600;
/** A `url()` that names a file, and not data or a part of this document. */
const CSS_URL = /url\("((?!data:|#)(?:\\.|[^"\\])+)"\)/g;
const IMAGE_SET = /^(?:-webkit-)?image-set\((.*)\)$/s;

const isVector = (url: string) => url.includes(".svg");

function encoded(image: HTMLImageElement, url: string): Promise<Written | undefined> {
  const { naturalWidth: width, naturalHeight: height } = image;
  const density = isVector(url) ? Math.ceil(VECTOR_SIDE / Math.max(width, height)) : 1;
  const canvas = new OffscreenCanvas(width * density, height * density);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const type = width * height > MAX_LOSSLESS_PIXELS ? "image/webp" : "image/png";
  // It fails for an image of another origin, also one that was redirected there.
  return withFrames(canvas.convertToBlob({ type })).then(
    async (blob) => ({ src: await dataUrl(blob), density }),
    () => undefined,
  );
}

/**
 * An image that the page is showing, from memory. Such an image is complete at once, whatever its headers say. No
 * request follows: being lazy keeps the browser from starting one now, and losing the address from starting one later.
 */
function inMemory(page: Document, url: string, crossOrigin: string | null): InMemory | undefined {
  const image = Object.assign(page.createElement("img"), { loading: "lazy", crossOrigin });
  image.src = url;
  const { naturalWidth: width, naturalHeight: height } = image;
  const found = width && height ? { width, height, pixels: encoded(image, url) } : undefined;
  image.removeAttribute("src");
  return found;
}

/** Looking in the cache for an image that is not there makes the browser forget its decoded copy. */
const heldBefore = new Map<string, InMemory>();

/** An image that is loaded as `anonymous` takes no cookie to another host. */
function loaded(src: string, referrerPolicy = ""): Promise<HTMLImageElement> {
  return new Promise((resolve, reject) => {
    const image = Object.assign(new Image(), { crossOrigin: "anonymous", referrerPolicy });
    image.onload = () => resolve(image);
    image.onerror = reject;
    image.src = src;
    setTimeout(reject, READ_TIMEOUT_MS, new DOMException("", "TimeoutError"));
  });
}

/** WebKit leaves a large mask out while it decodes it, but does not make an SVG's `<image>` wait. */
async function decodedAtOnce(href: string): Promise<string> {
  if (!isWebKit() || href.startsWith("data:image/svg")) return href;
  const { naturalWidth: width, naturalHeight: height } = await loaded(href);
  const frame = { xmlns: SVG_NAMESPACE, width, height, viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none" };
  return `data:image/svg+xml;base64,${btoa(tag("svg", frame, tag("image", { href, width, height })))}`;
}

/** The page's own request failed, so the cache has nothing either. */
function hasFailed(url: string): boolean {
  const entry = performance.getEntriesByName(url).at(-1) as PerformanceResourceTiming | undefined;
  return entry?.responseStatus !== undefined && ![200, 304].includes(entry.responseStatus);
}

/** The one image of an `image-set()` that the browser has taken for this screen. */
function chosenIn(layer: string): { image: string; density: number } {
  const options = splitOutside(IMAGE_SET.exec(layer)?.[1] ?? "", ",")
    .map((option) => ({
      image: option.replace(/( [\d.]+(dppx|x)| type\(.*?\))+$/, ""),
      density: Number(/\) ([\d.]+)(dppx|x)/.exec(option)?.[1] ?? 1),
    }))
    .sort((a, b) => a.density - b.density);
  return options.find(({ density }) => density >= devicePixelRatio) ?? options.at(-1) ?? { image: layer, density: 1 };
}

/** Reads the images that a page shows. An image may count a visit or be a captcha, so its own server is not asked. */
export function createImages(files: CaptureFiles) {
  /** The browser hands a script another host's pixels only from a request that asks for them, by CORS. */
  async function askedAgain(url: string, referrerPolicy?: ReferrerPolicy): Promise<HTMLImageElement | undefined> {
    // The page has loaded the image, so `img-src` allows what `connect-src` does not.
    if (!files.mayFetch(url)) return ifShared(url, "image", () => loaded(url, referrerPolicy));
    const file = await files.again(url, referrerPolicy);
    return file && loaded(await dataUrl(file));
  }

  async function fromOtherHost(url: string, { width, height }: InMemory): Promise<Written | undefined> {
    const image = await askedAgain(url);
    // Without the reviewer's cookies, a host may answer with a stand-in.
    if (image?.naturalWidth !== width || image.naturalHeight !== height) return undefined;
    return image.src.startsWith("data:")
      ? { src: image.src + url.slice(withoutFragment(url).length) }
      : encoded(image, url);
  }

  /** A mask is loaded by CORS, and the browser keeps it apart from the page's other images. */
  async function imageAt(page: Document, url: string, isMask = false): Promise<Written | undefined> {
    if (withoutFragment(url) === withoutFragment(page.URL)) return undefined;
    const held = inMemory(page, url, null) ?? inMemory(page, url, "anonymous") ?? heldBefore.get(url);
    const pixels = await held?.pixels;
    // An SVG is sharper from its source, and may have no size of its own.
    if (pixels && !isVector(url)) return pixels;
    if (held && !pixels && isForeign(url)) return fromOtherHost(url, held);
    if (held) heldBefore.set(url, held);
    else if (hasFailed(url) && !isForeign(url)) return undefined;
    // A mask is a shape that counts no visit, so its server may be asked where the cache cannot.
    const mustAsk = isMask && (isForeign(url) || !canReadCacheAlone());
    const file = await (mustAsk ? files.again(url) : files.cached(url));
    return file ? { src: (await dataUrl(file)) + url.slice(withoutFragment(url).length) } : pixels;
  }

  async function layerWritten(page: Document, layer: string, base: string, isMask: boolean) {
    const chosen = chosenIn(layer);
    const written = await Promise.all(
      [...chosen.image.matchAll(CSS_URL)].map(async ([, url = ""]) => {
        const image = await imageAt(page, new URL(url.replace(/\\(.)/g, "$1"), base).href, isMask);
        if (!image) return undefined;
        const density = chosen.density * (image.density ?? 1);
        const src = `url("${isMask ? await decodedAtOnce(image.src) : image.src}")`;
        return density === 1 ? src : `image-set(${src} ${density}x)`;
      }),
    );
    return written.includes(undefined) ? undefined : chosen.image.replace(CSS_URL, () => written.shift() ?? "");
  }

  return {
    /** A property's value with its images written in, unless one of them cannot be read. */
    async inValue(page: Document, name: string, value: string, base = page.baseURI): Promise<string | undefined> {
      const layers = await Promise.all(
        splitOutside(value, ",").map((layer) => layerWritten(page, layer, base, name.includes("mask"))),
      );
      return layers.includes(undefined) ? undefined : layers.join();
    },

    /** A video's poster, or an image in an SVG. */
    async named({ ownerDocument, baseURI }: Element, url: string): Promise<string | undefined> {
      return (await imageAt(ownerDocument, new URL(url, baseURI).href))?.src;
    },

    /** What an `<img>` from another host shows. `url` is its address at the capture. */
    async ofElement(element: HTMLImageElement, url: string, shown: DOMRect) {
      const { naturalWidth: width, naturalHeight: height } = element;
      // A pixel that counts visits would count another.
      if (!isForeign(url) || (width === 1 && height === 1)) return undefined;
      const image = await askedAgain(url, element.referrerPolicy as ReferrerPolicy);
      if (!image) return undefined;
      // A `srcset` scales the natural size, and an SVG may have none.
      const isScaled = element.srcset || element.parentElement?.localName === "picture";
      const scale = isScaled ? width / image.naturalWidth : 1;
      const isSame = Math.abs(image.naturalWidth * scale - width) + Math.abs(image.naturalHeight * scale - height) <= 2;
      return isSame || isVector(url) ? pixelsOf(element, shown, image) : undefined;
    },
  };
}

export type PageImages = ReturnType<typeof createImages>;
