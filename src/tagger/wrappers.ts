/** What a tag holds, as far as that tells a wrapper from a use. Each language's finder fills it in. */
export interface TagOutline {
  name: string;
  isComponent: boolean;
  inside: TagOutline[];
  /** It spreads its component's props. */
  spreads: boolean;
  /** How many of its attributes are a prop as it came, and how many are settings of its own. */
  passed: number;
  own: number;
  /**
   * What is directly in it: the component's children or a slot, another prop as it came, words written here, or
   * anything that is worked out here.
   */
  holds: Set<"children" | "prop" | "words" | "value">;
  wraps: boolean;
}

/** A spinner or an icon beside the children is still a button. More than that is a composition of its own. */
const MAX_THIN_TAGS = 4;

const DRAWING = /^(svg|\w*Icon|g|path|circle|rect|polygon)$/;
const WORDY_ATTRIBUTE = /^(label|title|placeholder|description|text)$/;
/** Every wrapper sets these, so they say nothing about whether it is more than one. */
const PLUMBING_ATTRIBUTE = /^(class|className|style|sx|key|ref|role|type|data-.*|aria-.*)$/;

export function newTag(name: string, isComponent: boolean): TagOutline {
  return { name, isComponent, inside: [], spreads: false, passed: 0, own: 0, holds: new Set(), wraps: false };
}

export const hasWords = (text: string) => /\p{L}/u.test(text);

export function noteAttribute(tag: TagOutline, name: string, value: "prop" | "words" | "value"): void {
  if (value === "prop") tag.passed++;
  else if (value === "words" && WORDY_ATTRIBUTE.test(name)) tag.holds.add("words");
  else if (!PLUMBING_ATTRIBUTE.test(name)) tag.own++;
}

/** A drawing counts as one thing, however many paths it has. */
const partsOf = (tag: TagOutline) => (tag.name === "svg" ? [] : tag.inside);
const sizeOf = (tags: TagOutline[]): number => tags.reduce((sum, tag) => sum + 1 + sizeOf(partsOf(tag)), 0);
/** One thing inside another, with nothing side by side. */
const isChain = (tag: TagOutline): boolean =>
  partsOf(tag).length + Number(tag.holds.has("children")) <= 1 && partsOf(tag).every(isChain);
const anywhere = (tag: TagOutline, test: (tag: TagOutline) => boolean): boolean =>
  test(tag) || tag.inside.some((inner) => anywhere(inner, test));

const holdsChildren = (tag: TagOutline) => tag.holds.has("children");
const holdsWords = (tag: TagOutline) => tag.holds.has("words");
const holdsOwnContent = (tag: TagOutline) => holdsWords(tag) || tag.holds.has("value");
const takesProps = (tag: TagOutline) => tag.holds.has("prop") || tag.passed > (tag.isComponent ? tag.own : 0);

function wrapAll(tag: TagOutline): void {
  tag.wraps = true;
  tag.inside.forEach(wrapAll);
}

/** In `<Item {...props}><Text>{children}</Text><Tick /></Item>`, the text is the caller's, and the tick is the item's. */
function wrapAroundChildren(tag: TagOutline): void {
  tag.wraps = true;
  for (const inner of tag.inside) {
    if (anywhere(inner, holdsChildren) && !anywhere(inner, holdsWords)) wrapAroundChildren(inner);
  }
}

function markSpreads(tag: TagOutline): void {
  if (tag.spreads && anywhere(tag, holdsChildren)) wrapAroundChildren(tag);
  else if (tag.spreads && !anywhere(tag, holdsWords) && sizeOf([tag]) <= MAX_THIN_TAGS) {
    // A switch and its thumb are one control. Parts side by side, as a table's columns are, each mean something.
    if (isChain(tag)) wrapAll(tag);
    else tag.wraps = true;
  }
  tag.inside.forEach(markSpreads);
}

/** For a wrapper that names each prop, or that leaves passing them on to its framework. */
function markThin(root: TagOutline): void {
  if (anywhere(root, holdsOwnContent)) return;
  if (isChain(root) && anywhere(root, (tag) => holdsChildren(tag) || takesProps(tag))) wrapAll(root);
  else if (anywhere(root, holdsChildren)) wrapAroundChildren(root);
}

/** Sets `wraps` on the tags of one component that only pass on what the component was given. */
export function markWrappers(roots: TagOutline[], component = ""): void {
  // Whoever points at an icon means where it stands, and hardly ever its outline.
  if (component.includes("Icon")) roots.filter(({ name }) => DRAWING.test(name)).forEach(wrapAll);
  roots.forEach(markSpreads);
  if (sizeOf(roots) <= MAX_THIN_TAGS) roots.forEach(markThin);
}
