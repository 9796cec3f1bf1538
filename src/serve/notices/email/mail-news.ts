import { findLive } from "../../access/credentials.ts";
import { type Grant, grantsOf, reaches } from "../../access/grants.ts";
import type { Project } from "../../storage/registry.ts";
import type { SendFailure } from "../attempt.ts";
import { digestOf } from "../digest.ts";
import type { Delivery, Subscription } from "../entries.ts";
import { newsOf } from "../news.ts";
import { noteOutcome } from "../outcomes.ts";
import type { NoticeParts } from "../parts.ts";
import { countMore } from "../queue.ts";
import { removeRecipient } from "../recipients.ts";
import { newsLetter, pausedLetter } from "./letters.tsx";
import { sendMail } from "./smtp.ts";

type Mailed = Promise<SendFailure | "nothing" | undefined>;

/** Without a branch, it takes access to the whole project. */
function covers(grant: Grant, { project, branch }: Pick<Subscription, "project" | "branch">): boolean {
  return grant.project.id === project && (branch === undefined ? !grant.invitation?.branch : reaches(grant, branch));
}

/** GitHub can be asked about a member only while their browser is here. One who has been away is told so, once. */
async function pause(parts: NoticeParts, subscription: Subscription, id: string, checkedAt: string): Mailed {
  const { registry } = parts.storage;
  if ((await registry.get("outcome", subscription.id))?.pausedAfter === checkedAt) return "nothing";
  const failure = await sendMail(parts, pausedLetter(parts.origin(), subscription, id));
  if (!failure) await noteOutcome(registry, subscription, { pausedAfter: checkedAt });
  return failure;
}

/** Access is checked at each attempt, so nothing that was queued outlasts it. */
export async function mailNews(
  parts: NoticeParts,
  project: Project,
  subscription: Subscription,
  delivery: Delivery,
): Mailed {
  const { registry } = parts.storage;
  const session = await findLive(registry, "session", subscription.session);
  const grants = await grantsOf(registry, session);
  if (!grants.some((grant) => covers(grant, subscription))) {
    const member = session?.member;
    if (member?.trustedOn[project.repository ?? ""]) return pause(parts, subscription, delivery.id, member.checkedAt);
    await removeRecipient(registry, subscription);
    return "nothing";
  }
  // A guest may have signed in as a member since.
  const isOwn = (by: string | undefined) => grants.some(({ user }) => user.id === by);
  const happenings = delivery.happenings.filter(({ by }) => !isOwn(by));
  const news = await newsOf(parts, project, { ...delivery, happenings });
  if (news.items.length + countMore(news) === 0) return "nothing";
  return sendMail(parts, newsLetter(parts.origin(), subscription, delivery.id, digestOf(news)));
}
