import { MapleError } from "../../review/error.ts";
import { DAY_MS, HOUR_MS } from "../access/credentials.ts";
import type { Tally } from "./entries.ts";
import type { Meter } from "./meter.ts";
import { BYTES_PER_MB, type Matter, NOUNS } from "./usage.ts";

/**
 * In MB a day. Following an invitation again makes a new guest, so the invitation has a limit as well. Its last part,
 * from `shared` to `invitation`, is only for guests who have sent less than `newcomer`.
 */
const DAILY_MB = {
  pictures: { guest: 100, shared: 200, invitation: 250, newcomer: 5 },
  words: { guest: 10, shared: 20, invitation: 25, newcomer: 0.5 },
} satisfies Record<Matter, object>;

/** A picture takes a block of the disk, however small it is. */
const LEAST_PICTURE_BYTES = 4_096;

export interface InvitedGuest {
  session: string;
  invitation: string;
}

function usedUp(matter: Matter, whose: "guest" | "invitation", { endsAtMs = 0 }: Tally): MapleError {
  const hours = Math.max(1, Math.ceil((endsAtMs - Date.now()) / HOUR_MS));
  const later = `You can send more in ${hours} ${hours === 1 ? "hour" : "hours"}`;
  const problem =
    whose === "guest"
      ? `This would take you past the ${DAILY_MB[matter].guest} MB of ${NOUNS[matter]} that a guest may send in a day.`
      : `The guests of this invitation have sent all the ${NOUNS[matter]} that it allows in a day.`;
  return new MapleError(`${whose}_quota`, {
    kind: "full",
    problem,
    fix: whose === "guest" ? `${later}.` : `${later}, or ask the team for a new invitation.`,
  });
}

/** Runs a guest's write if their day's allowance covers it. One that is refused or fails is not counted. */
export async function withinAllowance<T>(
  meter: Meter,
  { session, invitation }: InvitedGuest,
  { matter, bytes: size }: { matter: Matter; bytes: number },
  write: () => Promise<T>,
): Promise<T> {
  const limits = DAILY_MB[matter];
  const bytes = matter === "pictures" ? Math.max(size, LEAST_PICTURE_BYTES) : size;
  const charged: string[] = [];
  async function charge(name: string): Promise<Tally> {
    const tally = await meter.add(name, bytes, DAY_MS);
    charged.push(name);
    return tally;
  }

  try {
    const own = await charge(`guest ${session} ${matter}`);
    if (own.bytes > limits.guest * BYTES_PER_MB) throw usedUp(matter, "guest", own);
    const isNewcomer = own.bytes - bytes < limits.newcomer * BYTES_PER_MB;
    const all = await charge(`invitation ${invitation} ${matter}`);
    const limitMb = isNewcomer ? limits.invitation : limits.shared;
    if (all.bytes > limitMb * BYTES_PER_MB) throw usedUp(matter, "invitation", all);
    return await write();
  } catch (error) {
    await Promise.allSettled(charged.map((name) => meter.add(name, -bytes, DAY_MS)));
    throw error;
  }
}
