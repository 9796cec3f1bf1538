import { createCursors, MAX_REMEMBERED, parseCursor } from "../../agent/cursors.ts";
import type { SeenComments } from "../../agent/news.ts";
import { digestOf, type Memory } from "./memory.ts";

// A time alone cannot say what was delivered: a comment may be stored late, or sent on by a member a day after it was
// written. So a cursor's fraction of a second goes on with a tag, which names a stored record of what had been seen.
// The tag is a hash of that record, so two servers never give one cursor two meanings.

const TAG_DIGITS = 15;
const TAGGED = new RegExp(`^(.+\\.\\d{3})(\\d{${TAG_DIGITS}})Z$`);

function tagOf(seen: SeenComments): string {
  const number = BigInt(`0x${digestOf([...seen])}`) % 10n ** BigInt(TAG_DIGITS);
  return String(number).padStart(TAG_DIGITS, "0");
}

async function store(memory: Memory, branch: string, tag: string, seen: SeenComments): Promise<void> {
  await memory.put("cursor", `${tag} ${branch}`, [...seen]);
  let forgotten: string[] = [];
  await memory.update("cursors", branch, (tags = []) => {
    const all = [...tags.filter((each) => each !== tag), tag];
    forgotten = all.slice(0, -MAX_REMEMBERED);
    return all.slice(-MAX_REMEMBERED);
  });
  for (const old of forgotten) await memory.remove("cursor", `${old} ${branch}`);
}

/** Takes up a cursor from any server, for one wait. */
export async function followCursor(memory: Memory, branch: string, given: string | undefined) {
  const [, time, givenTag] = TAGGED.exec(given ?? "") ?? [];
  const stored = givenTag && (await memory.get("cursor", `${givenTag} ${branch}`));
  // One that is forgotten, or is another branch's, starts again. That repeats comments, where its time could skip one.
  const cursor = givenTag ? stored && `${time}Z` : given;
  const cursors = createCursors();
  if (cursor && stored) cursors.remember(branch, parseCursor(cursor), new Map(stored));

  return {
    cursors,
    cursor,
    /** Turns the cursor that the wait gave into one that every server knows. */
    async share(next: string, onFailure: (error: unknown) => void): Promise<string> {
      const timeMs = parseCursor(next);
      const seen = cursors.recall(branch, timeMs);
      if (!seen) return next;
      const tag = tagOf(seen);
      if (!stored || tag !== givenTag) await store(memory, branch, tag, seen).catch(onFailure);
      return new Date(timeMs).toISOString().replace("Z", `${tag}Z`);
    },
  };
}
