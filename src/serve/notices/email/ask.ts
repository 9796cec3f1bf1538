import { isMailAddress } from "../../../config/notices.ts";
import { inTurn } from "../../../queue/in-turn.ts";
import { MapleError } from "../../../review/error.ts";
import { inPlaceOf } from "../../log.ts";
import type { Team } from "../../team.ts";
import { countConfirmation } from "./confirmations.ts";
import { confirmationLetter } from "./letters.tsx";
import { activate, newSubscription, sameAddress, subscriptionsOf, type Wish } from "./subscriptions.ts";

/** A form that is sent again this soon is a double click or a lost answer, and not a wish for another mail. */
const REPEAT_MS = 60_000;
const MAX_PER_PERSON = 50;

const refused = (problem: string, fix: string) => new MapleError("bad_subscription", { kind: "invalid", problem, fix });

async function mailConfirmation(team: Team, origin: string, wish: Wish, invitation: string | undefined) {
  const { registry } = team.storage;
  const counted = await countConfirmation(registry, wish, invitation);
  const { subscription, confirmKey } = newSubscription(wish);
  await registry.put("subscription", subscription);
  const failure = await team.notices.sendMail(confirmationLetter(origin, subscription, confirmKey));
  if (!failure) return;
  team.log("warn", "notice_not_sent", { project: wish.project, kind: "confirmation", reason: failure.reason });
  await registry.remove("subscription", subscription.id);
  if (failure.isFinal) throw refused(failure.reason, "Check how it is spelled.");
  await registry.remove("confirmation", counted);
  const shown = new MapleError("mail_not_sent", {
    kind: "unavailable",
    problem: "The confirmation could not be sent, because the mail server did not take it.",
    fix: "Try again in a moment. If it goes on, tell whoever runs this server: its log has the cause.",
  });
  throw inPlaceOf(failure.reason, shown);
}

/** Mail begins at once if this person has confirmed the address before. Otherwise they are mailed a link. */
export function askForMail(team: Team, origin: string, wish: Wish, invitation: string | undefined): Promise<void> {
  const { registry } = team.storage;
  return inTurn(`mail for ${wish.user}`, async () => {
    if (!isMailAddress(wish.address)) {
      throw refused("That is not one email address.", "Write it like ann@example.com, in unaccented letters.");
    }
    const own = await subscriptionsOf(registry, wish.project, wish.user);
    const alike = own.filter((each) => sameAddress(each, wish));
    const confirmed = alike.filter(({ expiresAt }) => !expiresAt);
    const present = confirmed.find(({ branch }) => branch === wish.branch);
    if (present) return activate(registry, { ...present, ...wish });
    if (confirmed.some(({ branch }) => branch === undefined)) {
      throw refused(
        "That address gets email about every branch already.",
        "To hear of this one alone, stop that first.",
      );
    }
    if (own.length >= MAX_PER_PERSON) {
      throw refused(`You follow ${MAX_PER_PERSON} branches, which is the most.`, "Stop the email about one of them.");
    }
    if (confirmed.length > 0) return activate(registry, newSubscription(wish).subscription);
    const repeated = alike.find(
      ({ branch, since }) => branch === wish.branch && Date.now() - Date.parse(since) < REPEAT_MS,
    );
    if (repeated) return registry.put("subscription", { ...repeated, ...wish });
    return mailConfirmation(team, origin, wish, invitation);
  });
}
