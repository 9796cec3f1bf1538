import { fromNow } from "../access/credentials.ts";
import type { Registry } from "../storage/registry.ts";
import type { SendFailure } from "./attempt.ts";
import type { Recipient, SendOutcome } from "./entries.ts";

export async function noteOutcome(registry: Registry, { id, project }: Recipient, news: Partial<SendOutcome>) {
  await registry.put("outcome", { ...(await registry.get("outcome", id)), ...news, id, project });
}

export const outcomeOf = (failure: SendFailure | undefined): Partial<SendOutcome> =>
  failure ? { failure: { at: fromNow(0), reason: failure.reason } } : { deliveredAt: fromNow(0), failure: undefined };
