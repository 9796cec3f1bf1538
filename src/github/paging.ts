import { MapleError } from "../review/error.ts";
import type { GitHubCall, GitHubClient, ListPage } from "./client.ts";

const PAGE_SIZE = 100;
const MAX_LISTINGS = 8;

export function pageOf<Value>(call: GitHubCall<Value>, number: number): GitHubCall<Value> {
  return { ...call, path: `${call.path}${call.path.includes("?") ? "&" : "?"}per_page=${PAGE_SIZE}&page=${number}` };
}

/** A full page keeps its ETag when an item is added after it, so it cannot say that it is the last. */
export const mayGoOn = ({ value, hasNext }: ListPage<unknown[]>) =>
  value.length >= PAGE_SIZE || (hasNext && value.length > 0);

const idsOf = (items: readonly { id: number }[]) => items.map(({ id }) => id).join();

/** Every item of a list that may be changing while it is read. None that was there throughout is missed. */
export async function listAll<Item extends { id: number }>(
  client: GitHubClient,
  call: GitHubCall<Item[]>,
): Promise<Item[]> {
  return (await listUpTo(client, call, Number.POSITIVE_INFINITY)).items;
}

/** The same, but it stops after `maxPages`. */
export async function listUpTo<Item extends { id: number }>(
  client: GitHubClient,
  call: GitHubCall<Item[]>,
  maxPages: number,
): Promise<{ items: Item[]; isWhole: boolean }> {
  for (let listing = 0; listing < MAX_LISTINGS; listing++) {
    const pages: Item[][] = [];
    let more = true;
    while (more && pages.length < maxPages) {
      const page = await client.page(pageOf(call, pages.length + 1));
      pages.push(page.value);
      more = mayGoOn(page);
    }
    // A deletion moves an item back onto a page that was already read.
    let steady = true;
    for (const [index, page] of pages.slice(0, -1).entries()) {
      const again: Item[] = await client.get(pageOf(call, index + 1));
      steady = idsOf(again) === idsOf(page);
      if (!steady) break;
      pages[index] = again;
    }
    if (steady) return { items: pages.flat(), isWhole: !more };
  }
  throw new MapleError("github_unavailable", {
    kind: "unavailable",
    problem: `Maple could not ${call.doing}: the list kept changing while it was read.`,
    fix: "Try again in a moment.",
  });
}
