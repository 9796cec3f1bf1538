import { inTurn } from "../../../queue/in-turn.ts";
import { MapleError } from "../../../review/error.ts";
import { randomSeed } from "../../../review/seed.ts";
import { DAY_MS, fromNow, isLive } from "../../access/credentials.ts";
import type { Registry } from "../../storage/registry.ts";
import { keyOf } from "../happenings.ts";
import type { Wish } from "./subscriptions.ts";

/** Whoever has an invitation can be any number of guests, so that is counted too. */
const PER_DAY = { mailbox: 3, person: 5, invitation: 30 };

/** Many providers deliver `a.b+c@` to `ab@`. */
const mailboxOf = (address: string) => address.toLowerCase().replace(/\+[^@]*|\.(?=.*@)/g, "");

/**
 * Counts a confirmation that is about to be mailed, or refuses it. The count is stored, so it holds across servers and
 * restarts. Gives the id under which it is counted.
 */
export function countConfirmation(registry: Registry, wish: Wish, invitation: string | undefined): Promise<string> {
  const limits = new Map([
    [keyOf("mailbox", mailboxOf(wish.address)), PER_DAY.mailbox],
    [keyOf("person", wish.user), PER_DAY.person],
  ]);
  if (invitation) limits.set(keyOf("invitation", invitation), PER_DAY.invitation);

  return inTurn("confirmations", async () => {
    const id = randomSeed();
    // Stored before it is counted, so that two servers cannot both take the last one.
    await registry.put("confirmation", { id, counts: [...limits.keys()], expiresAt: fromNow(DAY_MS) });
    const counted = (await registry.list("confirmation")).filter(isLive).flatMap(({ counts }) => counts);
    if ([...limits].every(([key, limit]) => counted.filter((each) => each === key).length <= limit)) return id;
    await registry.remove("confirmation", id);
    throw new MapleError("too_many_confirmations", {
      kind: "rate_limited",
      problem: "Too many confirmations have been asked for in a day, so none was sent.",
      fix: "Use the link in an earlier one, which may be among your spam, or try again tomorrow.",
    });
  });
}
