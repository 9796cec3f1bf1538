import { messageOf } from "../review/error.ts";
import { originOf, storeTagOf } from "./image-key.ts";
import type { MediaStore, PictureUse } from "./store.ts";

const HOUR_MS = 3_600_000;
/** A picture is uploaded just before its comment is sent. A day also covers a retry, and clocks that disagree. */
const GRACE_MS = 24 * HOUR_MS;
// These bound what a sweep takes of a rate limit. Later sweeps do the rest.
const MAX_PULL_REQUESTS = 4;
const MAX_REMOVALS_ON_GITHUB = 20;
/** Elsewhere a removal is cheap, and unused pictures count against a team server's quota until they go. */
const MAX_REMOVALS = 2_000;

/** By the store's id, since each signed-in reviewer has an object of their own for one store. */
const sweptAtMs = new Map<string, number>();

/** The keys by pull request: the one that is under review, then a few others, picked at random so that each has its turn. */
function groupsOf(keys: readonly string[], current: number | undefined): string[][] {
  const groups = new Map<number | undefined, { keys: string[]; order: number }>();
  for (const key of keys) {
    const pullRequest = originOf(key)?.pullRequest;
    const group = groups.get(pullRequest) ?? { keys: [], order: pullRequest === current ? -1 : Math.random() };
    group.keys.push(key);
    groups.set(pullRequest, group);
  }
  const chosen = [...groups.values()].sort((a, b) => a.order - b.order).slice(0, MAX_PULL_REQUESTS);
  return chosen.map((group) => group.keys);
}

async function sweep(use: PictureUse, media: MediaStore, branch: string): Promise<unknown[]> {
  const old = (await media.list(`shot-${await storeTagOf(use)}`))
    .filter(({ key, storedAtMs = originOf(key)?.storedAtMs }) => storedAtMs && Date.now() - storedAtMs > GRACE_MS)
    .map(({ key }) => key);
  if (old.length === 0) return [];
  const errors: unknown[] = [];
  const note = (error: unknown) => void errors.push(error);
  let room = media.connector === "github-repo" ? MAX_REMOVALS_ON_GITHUB : MAX_REMOVALS;
  for (const keys of groupsOf(old, await use.pullRequestOf?.(branch))) {
    for (const key of (await use.unshown(keys).catch(note)) ?? []) {
      if (room-- === 0) return errors;
      await media.remove(branch, key).catch(note);
    }
  }
  return errors;
}

/**
 * Deletes pictures that were uploaded to this store over a day ago and that no comment shows. A process does that at
 * most once an hour. It never throws, and gives warnings instead.
 */
export async function sweepIfDue(use: PictureUse, media: readonly MediaStore[], branch: string): Promise<string[]> {
  // The request that this runs beside meets the same trouble, and reports it.
  const id = await use.storeId().catch(() => undefined);
  if (!id || Date.now() - (sweptAtMs.get(id) ?? 0) < HOUR_MS) return [];
  sweptAtMs.set(id, Date.now());
  const errors: unknown[] = [];
  for (const each of media) errors.push(...(await sweep(use, each, branch).catch((error) => [error])));
  return [...new Set(errors.map((error) => `Unused pictures were not all cleared away. ${messageOf(error)}`))];
}
