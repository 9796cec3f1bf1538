import type { Anchor, CodePlace } from "../../review/anchor.ts";
import { fileOf, withoutBlanks } from "../rungs.ts";
import { chainOf, type Link } from "./chain.ts";

const MAX_USES = 4;
/** More of one component's own tags would leave no room for its use, which says which of many was meant. */
const MAX_IN_ONE_COMPONENT = 2;
const MAX_USES_JSON_CHARS = 1_200;
/** These are around everything, and say nothing about where it is. */
const UNSEEN = /(Provider|Context|Boundary|Suspense|StrictMode|Portal)$/;

const inSameComponent = (a: Link, b: Link) => a.component === b.component && fileOf(a.source) === fileOf(b.source);

/** Whether a tag's name can stand for a component: `Card.Title` and `card-title` for `CardTitle`, `Card.Root` for `Card`. */
function standsFor(name: string, component: string): boolean {
  const plain = (text: string) => text.replace(/[.-]/g, "").toLowerCase();
  const spellings = [name, name.replace(/.*\./, ""), name.replace(/\.Root$/, "")];
  return spellings.some((spelling) => plain(spelling) === plain(component));
}

/** Where the component that holds a link is used, if the project uses it itself. */
function ownerUseOf(link: Link, chain: Link[]): Link | undefined {
  const { component } = link;
  if (!component) return undefined;
  const outside = chain.slice(chain.indexOf(link) + 1).filter((other) => !inSameComponent(other, link));
  const named = outside.find(({ name }) => name && standsFor(name, component));
  // It was imported under another name.
  return named ?? (outside[0]?.name && outside[0].isDirect ? outside[0] : undefined);
}

/** The link itself, or for a wrapper the nearest use that is more than one. */
function beyondWrappers(link: Link, chain: Link[]): Link {
  const use = link.wraps && ownerUseOf(link, chain);
  return use ? beyondWrappers(use, chain) : link;
}

/** The components around a place, leaving out those that only the insides of other components are made of. */
function componentsAround(place: Link, chain: Link[]): Link[] {
  const uses: Link[] = [];
  for (let at: Link | undefined = place; at && uses.length < MAX_USES; ) {
    const from: Link = at;
    const ownerUse = ownerUseOf(from, chain);
    const further = chain.slice(chain.indexOf(from) + 1).filter(({ name }) => name && !UNSEEN.test(name));
    const before = ownerUse ? further.filter((link) => chain.indexOf(link) < chain.indexOf(ownerUse)) : further;
    const beside = before.filter((link) => inSameComponent(link, from));
    if (from === place) uses.push(...beside.slice(0, MAX_IN_ONE_COMPONENT));
    const next = ownerUse ?? further.find((link) => !inSameComponent(link, from));
    at = next && beyondWrappers(next, chain);
    if (at) uses.push(at);
  }
  return uses.slice(0, MAX_USES);
}

/** Where nothing tells of components: the nearest elements in other files. */
function elementsAround(place: Link, chain: Link[]): Link[] {
  const firstOfFile = (link: Link) => chain.find(({ source }) => fileOf(source) === fileOf(link.source)) === link;
  return chain.filter((link) => link !== place && firstOfFile(link)).slice(0, MAX_USES);
}

const stored = ({ source, name, component }: Link): CodePlace => withoutBlanks({ source, name, component });

/** Where a fix to an element goes. It is cheaper than `describeUses`, for a label that follows the pointer. */
export function placeOfElement(element: Element): CodePlace | undefined {
  const chain = chainOf(element);
  return chain[0] && stored(beyondWrappers(chain[0], chain));
}

/** Where a fix to an element goes, the wrapper that was passed over on the way, and what is around it. */
export function describeUses(element: Element): Pick<Anchor, "place" | "definedAt" | "usedAt"> {
  const chain = chainOf(element);
  const [first] = chain;
  if (!first) return {};
  const place = beyondWrappers(first, chain);
  // With `asChild`, a wrapper renders the very element that is written inside its use.
  const wrapper = place === first ? chain.find((link) => link !== place && link.isOwn && link.wraps) : first;
  const hasComponents = chain.some(({ name }) => name);
  const usedAt = (hasComponents ? componentsAround : elementsAround)(place, chain).map(stored);
  while (JSON.stringify(usedAt).length > MAX_USES_JSON_CHARS) usedAt.pop();
  return {
    // An element's own tag is the anchor's `source` already.
    place: place === first && first.isOwn && !first.name ? undefined : stored(place),
    definedAt: wrapper && stored(wrapper),
    usedAt: usedAt.length > 0 ? usedAt : undefined,
  };
}
