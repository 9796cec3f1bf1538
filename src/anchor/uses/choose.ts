import type { Anchor, CodePlace } from "../../review/anchor.ts";
import { fileOf, withoutBlanks } from "../rungs.ts";
import { chainOf, type Link } from "./chain.ts";

const MAX_USES = 4;
/** More of one component's own tags would leave no room for its use, which says which of many was meant. */
const MAX_IN_ONE_COMPONENT = 2;
const MAX_USES_JSON_CHARS = 1_200;
/** These are around everything, and say nothing about where it is. */
const UNSEEN = /(providers?|context|boundary|suspense|strictmode|portal|outlet|router|routes|router-?view)$/i;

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
  /** The tags that a link's own component has around it, and the link to go on with. */
  function outwardFrom(from: Link) {
    const ownerUse = ownerUseOf(from, chain);
    const further = chain.slice(chain.indexOf(from) + 1, ownerUse && chain.indexOf(ownerUse));
    const beside = further.filter((link) => inSameComponent(link, from));
    const next = ownerUse ?? further.slice(further.indexOf(beside.at(-1) as Link) + 1).find(({ name }) => name);
    return { beside, next: next && beyondWrappers(next, chain) };
  }

  const isTelling = ({ name }: Link) => name && !UNSEEN.test(name);
  const { beside, next } = outwardFrom(place);
  const uses = beside.filter(isTelling).slice(0, MAX_IN_ONE_COMPONENT);
  for (let at = next; at && uses.length < MAX_USES; at = outwardFrom(at).next) {
    if (isTelling(at)) uses.push(at);
  }
  return uses;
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
