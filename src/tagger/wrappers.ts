/** What is needed of a tag to tell whether it only passes on what its component was given. Each finder fills it in. */
export interface TagOutline {
  name: string;
  isComponent: boolean;
  inside: TagOutline[];
  /** It spreads its component's props. */
  spreads: boolean;
  /** How many of its attributes are one of the component's props, unchanged. */
  passedAttributes: number;
  /** How many of its attributes are settings of its own. */
  ownAttributes: number;
  /**
   * What is directly in it: the component's children or a slot, another prop unchanged, words written here, or
   * anything that is worked out here.
   */
  holds: Set<"children" | "prop" | "words" | "value">;
  /** The result, which `markWrappers` sets. */
  wraps: boolean;
}

/** A button with a spinner or an icon beside its children is still a wrapper. One with more tags is not. */
const MAX_THIN_TAGS = 4;

const DRAWING = /^(svg|\w*Icon|g|path|circle|rect|polygon)$/;
const WORDY_ATTRIBUTE = /^(label|title|placeholder|description|text)$/;
/** Every wrapper sets these, so they say nothing about whether it is more than one. */
const PLUMBING_ATTRIBUTE = /^(class|className|style|sx|key|ref|role|type|data-.*|aria-.*)$/;

export function newTag(name: string, isComponent: boolean): TagOutline {
  return {
    name,
    isComponent,
    inside: [],
    spreads: false,
    passedAttributes: 0,
    ownAttributes: 0,
    holds: new Set(),
    wraps: false,
  };
}

export const hasWords = (text: string) => /\p{L}/u.test(text);

export function noteAttribute(tag: TagOutline, name: string, value: "prop" | "words" | "value"): void {
  if (value === "prop") tag.passedAttributes++;
  else if (value === "words" && WORDY_ATTRIBUTE.test(name)) tag.holds.add("words");
  else if (!PLUMBING_ATTRIBUTE.test(name)) tag.ownAttributes++;
}

/** A drawing counts as one thing, however many paths it has. */
const partsOf = (tag: TagOutline) => (tag.name === "svg" ? [] : tag.inside);
const sizeOf = (tags: TagOutline[]): number => tags.reduce((sum, tag) => sum + 1 + sizeOf(partsOf(tag)), 0);

/** Whether a tag holds one thing inside another, with nothing side by side. */
function isChain(tag: TagOutline): boolean {
  const parts = partsOf(tag);
  const width = tag.holds.has("children") ? parts.length + 1 : parts.length;
  return width <= 1 && parts.every(isChain);
}

const anywhere = (tag: TagOutline, test: (tag: TagOutline) => boolean): boolean =>
  test(tag) || tag.inside.some((inner) => anywhere(inner, test));

const holdsChildren = (tag: TagOutline) => tag.holds.has("children");
const holdsWords = (tag: TagOutline) => tag.holds.has("words");
const holdsOwnContent = (tag: TagOutline) => holdsWords(tag) || tag.holds.has("value");

function takesProps(tag: TagOutline): boolean {
  if (tag.holds.has("prop")) return true;
  return tag.isComponent ? tag.passedAttributes > tag.ownAttributes : tag.passedAttributes > 0;
}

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
  // A comment on an icon is nearly always about the place that uses it, and not about its paths.
  if (component.includes("Icon")) roots.filter(({ name }) => DRAWING.test(name)).forEach(wrapAll);
  roots.forEach(markSpreads);
  if (sizeOf(roots) <= MAX_THIN_TAGS) roots.forEach(markThin);
}
