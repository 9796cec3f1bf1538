import { type DefaultTreeAdapterTypes, parse } from "parse5";
import { USE_PREFIX } from "../../review/use.ts";
import { broken, type Finding, note, ok } from "../finding.ts";
import type { Ask, PreviewAnswer } from "./fetch.ts";

type Attributes = Record<string, string | undefined>;

/** The overlay's script tag, and the settings in its attributes. */
export interface OverlayTag {
  src: URL;
  route: string;
  branch: string | undefined;
}

const MAX_SCRIPTS = 30;

function scriptAddress(tagName: string, { src, rel, href }: Attributes): string | undefined {
  if (tagName === "script") return src;
  return rel === "modulepreload" ? href : undefined;
}

/** Each script that the page loads or preloads, with its attributes. */
function scriptsOf({ text, url }: PreviewAnswer): { src: URL; attributes: Attributes }[] {
  const scripts = [];
  const nodes: DefaultTreeAdapterTypes.Node[] = [parse(text)];
  for (const node of nodes) {
    // The loop also visits the nodes that are appended here, so a deep page needs no recursion.
    const children = "childNodes" in node ? node.childNodes : [];
    for (const child of children) nodes.push(child);
    if (!("attrs" in node)) continue;
    const attributes: Attributes = Object.fromEntries(node.attrs.map(({ name, value }) => [name, value]));
    const src = scriptAddress(node.tagName, attributes);
    if (src && URL.canParse(src, url)) scripts.push({ src: new URL(src, url), attributes });
  }
  return scripts;
}

const isOverlay = (src: URL) => src.pathname.endsWith("/overlay.js");

export function findOverlay(page: PreviewAnswer): OverlayTag | undefined {
  const overlays = scriptsOf(page).filter(({ src }) => isOverlay(src));
  const tag = overlays.find(({ src, attributes }) => src.pathname.includes("maple") || attributes["data-route"]);
  if (!tag) return undefined;
  const { src, attributes } = tag;
  const named = attributes["data-route"];
  const route = named && URL.canParse(named, page.url) ? new URL(named, page.url) : new URL(".", src);
  return { src, route: route.href.replace(/\/$/, ""), branch: attributes["data-branch"] };
}

export async function checkOverlay(ask: Ask, { src }: OverlayTag): Promise<Finding> {
  const { status, headers } = await ask(src);
  if (status === 200 && headers.get("content-type")?.includes("javascript")) return ok("overlay", "The overlay loads.");
  const message = `The page asks for ${src.href}, but gets ${status === 200 ? "something other than a script" : status}.`;
  return broken(
    "overlay_missing",
    message,
    "Mount the route, and set MAPLE_PREVIEW=1 at run time as well as for the build.",
  );
}

/** An app that renders only a library's components has no tagged element, but does have recorded uses. */
const isTagged = (code: string) => code.includes("data-maple-src") || code.includes(USE_PREFIX);

export async function checkTags(ask: Ask, page: PreviewAnswer): Promise<Finding> {
  const tagged = ok("tags", "Elements carry their file and line.");
  if (isTagged(page.text)) return tagged;
  const own = scriptsOf(page).filter(({ src }) => src.origin === page.url.origin && !isOverlay(src));
  for (const { src } of own.slice(0, MAX_SCRIPTS)) {
    const script = await ask(src);
    if (isTagged(script.text)) return tagged;
  }
  const message =
    "Neither the page nor its first scripts have source tags, so agents will have to search for the code.";
  return note("no_tags", message, "Add the build plugin, and build with MAPLE_PREVIEW=1.");
}
