import { type DefaultTreeAdapterTypes, parse } from "parse5";
import { shortAddress } from "../../replay/open.ts";
import { USE_PREFIX } from "../../review/use.ts";
import { broken, type Finding, isBroken, note, ok } from "../finding.ts";
import { type Ask, isProtected, PASS_PROTECTION, type PreviewAnswer } from "./fetch.ts";

type Attributes = Record<string, string | undefined>;

/** The overlay's script tag, and the settings in its attributes. */
export interface OverlayTag {
  src: URL;
  route: string;
  branch: string | undefined;
  app: string | undefined;
}

type Markup = Pick<PreviewAnswer, "text" | "url">;

const MAX_SCRIPTS = 30;

function scriptAddress(tagName: string, { src, rel, href }: Attributes): string | undefined {
  if (tagName === "script") return src;
  return rel === "modulepreload" ? href : undefined;
}

const resolved = (address: string | undefined, base: URL) =>
  address && URL.canParse(address, base) ? new URL(address, base) : undefined;

/** Each script that the page loads or preloads, with its attributes. */
function scriptsOf({ text, url }: Markup): { src: URL; attributes: Attributes }[] {
  const scripts: { address: string; attributes: Attributes }[] = [];
  let base: URL | undefined;
  const nodes: DefaultTreeAdapterTypes.Node[] = [parse(text)];
  for (const node of nodes) {
    // The loop also visits the nodes that are appended here, so a deep page needs no recursion.
    const children = "childNodes" in node ? node.childNodes : [];
    for (const child of children) nodes.push(child);
    if (!("attrs" in node)) continue;
    const attributes: Attributes = Object.fromEntries(node.attrs.map(({ name, value }) => [name, value]));
    if (node.tagName === "base") base ??= resolved(attributes.href, url);
    const address = scriptAddress(node.tagName, attributes);
    if (address) scripts.push({ address, attributes });
  }
  return scripts.flatMap(({ address, attributes }) => {
    const src = resolved(address, base ?? url);
    return src ? { src, attributes } : [];
  });
}

const isOverlay = (src: URL) => src.pathname.endsWith("/overlay.js");

export function findOverlay(page: Markup): OverlayTag | undefined {
  const overlays = scriptsOf(page).filter(({ src }) => isOverlay(src));
  const tag = overlays.find(({ src, attributes }) => src.pathname.includes("maple") || attributes["data-route"]);
  if (!tag) return undefined;
  const { src, attributes } = tag;
  const route = resolved(attributes["data-route"], page.url) ?? new URL(".", src);
  return { src, route: route.href.replace(/\/$/, ""), branch: attributes["data-branch"], app: attributes["data-app"] };
}

/** The route serves the script of a dev server and of some previews. Other previews have it among their files. */
function cureForScript({ src, route }: OverlayTag): string {
  if (src.href.startsWith(`${route}/`)) {
    return "Mount the route (`maple init --route`), and set MAPLE_PREVIEW=1 at run time as well as for the build.";
  }
  return "Deploy the build's folder maple/ with its other files, and keep rewrites and sign-in rules away from it.";
}

export async function checkOverlay(ask: Ask, tag: OverlayTag): Promise<Finding> {
  const { status, headers } = await ask(tag.src);
  const type = headers.get("content-type") ?? "";
  if (status === 200 && type.includes("javascript")) return ok("overlay", "The overlay's script is served.");
  const content = type.includes("html") ? "an HTML page" : "something other than a script";
  const message = `The page asks for ${shortAddress(tag.src.href)}, but gets ${status === 200 ? content : status}.`;
  return broken("overlay_missing", message, cureForScript(tag));
}

/** If the route works, this is only a note: a script may add the overlay, which the markup does not show. */
export function missingOverlay(routeFindings: Finding[]): Finding {
  const report = routeFindings.some(isBroken) ? broken : note;
  const fix = "Add the build plugin, and build with MAPLE_PREVIEW=1.";
  return report("no_overlay", "The page has no script tag for the overlay.", fix);
}

export const noPage = (status: number) =>
  broken(
    "no_page",
    `The page answers ${status}.`,
    status >= 500 ? "See the server's log." : "Give the address of a page.",
  );

/** What is wrong, if an answer is not the page that was asked for. */
export function checkAnswer(page: PreviewAnswer): Finding | undefined {
  if (!isProtected(page)) return page.status === 200 ? undefined : noPage(page.status);
  const location = page.headers.get("location");
  const answer = location ? `redirects to ${new URL(location, page.url).origin}` : `answers ${page.status}`;
  return broken(
    "preview_protected",
    `The page ${answer}.`,
    `${PASS_PROTECTION} If it has moved, give its new address.`,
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
