import { MapleError } from "../review/error.ts";
import type { Judgement } from "./judge.ts";
import type { Publisher } from "./publishers.ts";

/** A review that changes faster than this has later publishers on their way. */
const MAX_ROUNDS = 5;

/**
 * Publishes the verdict, then judges again, until nothing has changed. GitHub keeps whichever write comes last, so
 * a slow publisher can put an old verdict over a newer one, but it then sees that and corrects it.
 */
export async function publishGate(judgeNow: () => Promise<Judgement>, publish: Publisher): Promise<Judgement> {
  let judgement = await judgeNow();
  for (let round = 1; ; round++) {
    const { sha, verdict, url, hints } = judgement;
    if (!sha) {
      throw new MapleError("no_head_commit", {
        kind: verdict.reason === "unreadable" ? "unavailable" : "conflict",
        problem: "The gate was not published, since no head commit is known.",
        fix: hints[0] ?? verdict.summary,
      });
    }
    await publish(sha, verdict, url);
    if (round === MAX_ROUNDS) return judgement;
    const again = await judgeNow();
    // If GitHub has stopped saying what the head is, the gate holds on the last one. A merged pull request has none.
    const next = again.verdict.reason === "unreadable" && !again.url ? { ...again, sha } : again;
    if (!next.sha || (next.sha === sha && JSON.stringify(next.verdict) === JSON.stringify(verdict))) return judgement;
    judgement = next;
  }
}
