import type { Anchor, Box } from "../review/anchor.ts";
import type { PageBox } from "./fingerprint.ts";
import { area, MIN_COVERED_SHARE, overlap } from "./region.ts";
import { parentOf, viewportBox } from "./tree.ts";

/** What a region is about on the page as it is now. */
export interface RegionMembers {
  members: Element[];
  /** The element that the region was drawn in, if it was found, and its size then. */
  holder?: Element | undefined;
  holderBox?: PageBox | undefined;
}

const MARGIN_PX = 4;
/** A list shows rows, and between two of them may lie many that a filter has hidden. */
const MAX_HIDDEN_BETWEEN = 500;

const takesRoom = (element: Element) => element.isConnected && element.getClientRects().length > 0;

function unionOf(boxes: Box[]): Box {
  const x = Math.min(...boxes.map((box) => box.x)) - MARGIN_PX;
  const y = Math.min(...boxes.map((box) => box.y)) - MARGIN_PX;
  const right = Math.max(...boxes.map((box) => box.x + box.width)) + MARGIN_PX;
  const bottom = Math.max(...boxes.map((box) => box.y + box.height)) + MARGIN_PX;
  return { x, y, width: right - x, height: bottom - y };
}

function pathTo(element: Element): Element[] {
  const path = [];
  for (let at: Element | null = element; at; at = parentOf(at)) path.unshift(at);
  return path;
}

/** The innermost element around all the members, and for each member the child of it that leads there. */
export function branchesOf(members: Element[]) {
  const paths = members.map(pathTo);
  const [first = []] = paths;
  const fork = first.findIndex((step, depth) => paths.some((path) => path[depth] !== step));
  const depth = fork < 0 ? first.length - 1 : fork;
  return { around: first[depth - 1], branches: members.map((member, at) => paths[at]?.[depth] ?? member) };
}

/** Whether another item of the same list shows between this one and the next that is a member's. */
function isFollowedByStranger(branch: Element, branches: Element[]): boolean {
  let next = branch.nextElementSibling;
  for (let hidden = 0; next && !takesRoom(next) && hidden < MAX_HIDDEN_BETWEEN; hidden++)
    next = next.nextElementSibling;
  if (!next || branches.includes(next)) return false;
  return next.localName === branch.localName && !next.matches("td,th") && next.classList[0] === branch.classList[0];
}

/** The most members that still stand together. One box around all that sorting has scattered would cover other rows. */
function largestGroup(members: Element[]): Element[] {
  const { branches } = branchesOf(members);
  const inOrder = [...new Set(branches)].sort((a, b) =>
    a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1,
  );
  let largest: Element[] = [];
  let group: Element[] = [];
  for (const branch of inOrder) {
    group = [...group, ...members.filter((_member, at) => branches[at] === branch)];
    if (group.length > largest.length) largest = group;
    if (isFollowedByStranger(branch, branches)) group = [];
  }
  return largest;
}

/** The part of its holder that a region took up, in viewport pixels. Without a region, the element's own box. */
export function locateRegion({ region }: Anchor, element: Element): Box {
  const box = viewportBox(element);
  if (!region) return box;
  const width = box.width || 1;
  const height = box.height || 1;
  return {
    x: box.x + region.x * width,
    y: box.y + region.y * height,
    width: region.width * width,
    height: region.height * height,
  };
}

/** The box as it was drawn, if the members are still in it. */
function drawnBox(anchor: Anchor, { holder, holderBox }: RegionMembers, shown: Element[]): Box | undefined {
  const { region, members = [] } = anchor;
  if (!holder || !region || shown.length < members.length) return undefined;
  const now = viewportBox(holder);
  const { width, height } = holderBox ?? now;
  // With another width the content has flowed anew, whereas more rows below change nothing.
  if (Math.abs(width - now.width) > 1) return undefined;
  const { x, width: across } = locateRegion(anchor, holder);
  const drawn = { x, y: now.y + region.y * height, width: across, height: region.height * height };
  const shares = shown.map((member) => {
    const box = viewportBox(member);
    return area(box) ? overlap(box, drawn) / area(box) : 1;
  });
  // A region's members are what it covered or, if it covered nothing, what it touched.
  const wereTouched =
    Math.abs(height - now.height) <= 1 && shares.every((share) => share > 0 && share < MIN_COVERED_SHARE);
  return wereTouched || shares.every((share) => share >= MIN_COVERED_SHARE) ? drawn : undefined;
}

/** Where a region's members are now, in viewport pixels, and the element to scroll to. Nothing if none of them shows. */
export function followRegion(anchor: Anchor, located: RegionMembers): { box: Box; element: Element } | undefined {
  const shown = located.members.filter(takesRoom);
  const drawn = drawnBox(anchor, located, shown);
  const { holder } = located;
  if (drawn && holder) {
    // The box may reach beyond a frame or a panel that a member is in, so only the holder may cut it off.
    const path = pathTo(shown[0] ?? holder);
    return { box: drawn, element: path.find((step) => parentOf(step) === holder) ?? holder };
  }
  const group = largestGroup(shown);
  const [element] = branchesOf(group).branches;
  return element && { box: unionOf(group.map((member) => viewportBox(member))), element };
}
