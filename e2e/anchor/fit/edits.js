/** Edits of the sort that a fix makes. Each changes the page around `target`, and gives what the target became. */

// A seeded linear congruential generator, so that each fit sees the same edits.
const MULTIPLIER = 1664525;
const INCREMENT = 1013904223;
let state = 1;
function random() {
  state = (Math.imul(state, MULTIPLIER) + INCREMENT) >>> 0;
  return state / 2 ** 32;
}
export const pick = (items) => items[Math.floor(random() * items.length)];
export const shuffled = (items) =>
  items
    .map((item) => ({ item, order: random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ item }) => item);

const word = () => random().toString(36).slice(2, 8);
const phrase = () => Array.from({ length: 1 + Math.floor(random() * 4) }, word).join(" ");

export function textsIn(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) if (walker.currentNode.data.trim()) nodes.push(walker.currentNode);
  return nodes;
}

function rewrite(element) {
  for (const node of textsIn(element)) node.data = phrase();
}

/** The item of a list that holds the target, and all the list's items. */
function listAround(target) {
  for (let item = target; item.parentElement && textsIn(item).length < 12; item = item.parentElement) {
    const alike = (other) => other.localName === item.localName && other.className === item.className;
    const items = [...item.parentElement.children].filter(alike);
    if (items.length > 2 && new Set(items.map((one) => one.textContent)).size === items.length) return { item, items };
  }
}

const inList = (edit) => (target) => {
  const list = listAround(target);
  return list ? edit(target, list) : target;
};

export const EDITS = {
  keep: (target) => target,
  remove(target) {
    target.remove();
    return null;
  },
  reword(target) {
    const [node] = textsIn(target);
    if (node) node.data = random() < 0.25 ? `${node.data} ${word()}` : phrase();
    return target;
  },
  restyle(target) {
    target.setAttribute("class", phrase());
    return target;
  },
  wrap(target) {
    const wrapper = document.createElement("div");
    target.replaceWith(wrapper);
    wrapper.append(target);
    return target;
  },
  wrapText(target) {
    const [node] = textsIn(target);
    const wrapper = document.createElement(target.matches("span") ? "b" : "span");
    node?.replaceWith(wrapper);
    if (node) wrapper.append(node);
    return target;
  },
  rewordWithNeighbour(target) {
    const all = textsIn(document.body);
    const neighbour = all[all.indexOf(textsIn(target)[0]) + pick([-1, 1])];
    if (neighbour && textsIn(target).length) neighbour.data = phrase();
    return EDITS.reword(target);
  },
  insertCopy(target) {
    if (!textsIn(target).length) return target;
    const copy = target.cloneNode(true);
    rewrite(copy);
    target[pick(["before", "after"])](copy);
    return target;
  },
  rewordNeighbour(target) {
    const neighbour = target.previousElementSibling ?? target.nextElementSibling;
    if (neighbour && textsIn(neighbour).length < 4) rewrite(neighbour);
    return target;
  },
  move(target) {
    if (textsIn(target).length) target.parentElement.parentElement?.[pick(["prepend", "append"])](target);
    return target;
  },
  sort: inList((target, { items }) => {
    items[0].parentElement.append(...shuffled(items));
    return target;
  }),
  filter: inList((target, { items }) => {
    for (const item of items) if (random() < 0.5) item.remove();
    return target.isConnected ? target : null;
  }),
  turnPage: inList((target, { items }) => {
    for (const item of items) {
      const next = item.cloneNode(true);
      rewrite(next);
      item.replaceWith(next);
    }
    return target.isConnected ? target : null;
  }),
};

export const PAGE_EDITS = {
  none() {},
  translate() {
    for (const node of textsIn(document.body)) node.data = node.data.replace(/\p{L}+/gu, "$&o");
  },
  renameClasses() {
    for (const element of document.body.querySelectorAll("[class]")) {
      element.setAttribute("class", element.getAttribute("class").replace(/[^\s-]+/g, "$&x"));
    }
    for (const style of document.querySelectorAll("style")) {
      style.textContent = style.textContent.replace(/\.[a-z][\w-]*/gi, (name) => name.replace(/[^.-]+/g, "$&x"));
    }
  },
};
