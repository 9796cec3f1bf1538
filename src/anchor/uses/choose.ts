import type { Anchor, CodePlace } from "../../review/anchor.ts";
import { fileOf, withoutBlanks } from "../rungs.ts";
import { chainOf, type UseLink } from "./chain.ts";

const MAX_USES = 4;
/** More tags from inside one component would leave no room for where it is used, which says which instance was meant. */
const MAX_IN_ONE_COMPONENT = 2;
const MAX_USES_JSON_CHARS = 1_200;
/** These are around everything, and say nothing about where it is. */
const INFRASTRUCTURE =
  /(providers?|context|boundary|suspense|strictmode|portal|outlet|router|routes|router-?view|nuxt-?page)$/i;

const inSameComponent = (a: UseLink, b: UseLink) =>
  a.component === b.component && fileOf(a.source) === fileOf(b.source);

/** Whether a tag's name can stand for a component: `Card.Title` and `card-title` for `CardTitle`, `Card.Root` for `Card`. */
function standsFor(name: string, component: string): boolean {
  const plain = (text: string) => text.replace(/[.-]/g, "").toLowerCase();
  const spellings = [name, name.replace(/.*\./, ""), name.replace(/\.Root$/, "")];
  return spellings.some((spelling) => plain(spelling) === plain(component));
}

/** Where the component that holds a link is used, if the project uses it itself. */
function ownerUseOf(link: UseLink, chain: UseLink[]): UseLink | undefined {
  const { component } = link;
  if (!component) return undefined;
  const outside = chain.slice(chain.indexOf(link) + 1).filter((other) => !inSameComponent(other, link));
  const named = outside.find(({ name }) => name && standsFor(name, component));
  if (named) return named;
  // The component may have been imported under another name, and then its use is the very next link.
  const [next] = outside;
  return next?.name && next.isDirect ? next : undefined;
}

/** The link itself, or if it is in a wrapper, the nearest use of that wrapper which is not itself in one. */
function beyondWrappers(link: UseLink, chain: UseLink[]): UseLink {
  const use = link.wraps && ownerUseOf(link, chain);
  return use ? beyondWrappers(use, chain) : link;
}

/** The components around a place, leaving out those that are only internal parts of another component. */
function componentsAround(place: UseLink, chain: UseLink[]): UseLink[] {
  /** The tags that a link's own component has around it, and the link to go on with. */
  function outwardFrom(from: UseLink) {
    const ownerUse = ownerUseOf(from, chain);
    const further = chain.slice(chain.indexOf(from) + 1, ownerUse && chain.indexOf(ownerUse));
    const beside = further.filter((link) => inSameComponent(link, from));
    const next = ownerUse ?? further.slice(further.indexOf(beside.at(-1) as UseLink) + 1).find(({ name }) => name);
    return { beside, next: next && beyondWrappers(next, chain) };
  }

  const isTelling = ({ name }: UseLink) => name && !INFRASTRUCTURE.test(name);
  const { beside, next } = outwardFrom(place);
  const uses = beside.filter(isTelling).slice(0, MAX_IN_ONE_COMPONENT);
  for (let at = next; at && uses.length < MAX_USES; at = outwardFrom(at).next) {
    if (isTelling(at)) uses.push(at);
  }
  return uses;
}

/** The nearest elements in other files, for a page that records no uses of components. */
function elementsAround(place: UseLink, chain: UseLink[]): UseLink[] {
  const firstOfFile = (link: UseLink) => chain.find(({ source }) => fileOf(source) === fileOf(link.source)) === link;
  return chain.filter((link) => link !== place && firstOfFile(link)).slice(0, MAX_USES);
}

const stored = ({ source, name, component }: UseLink): CodePlace => withoutBlanks({ source, name, component });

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
  const around = hasComponents ? componentsAround(place, chain) : elementsAround(place, chain);
  const usedAt = around.map(stored);
  while (JSON.stringify(usedAt).length > MAX_USES_JSON_CHARS) usedAt.pop();
  return {
    // An element's own tag is the anchor's `source` already.
    place: place === first && first.isOwn && !first.name ? undefined : stored(place),
    definedAt: wrapper && stored(wrapper),
    usedAt: usedAt.length > 0 ? usedAt : undefined,
  };
}
