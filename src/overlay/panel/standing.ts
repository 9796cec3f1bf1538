import { useLayoutEffect, useState } from "preact/hooks";
import type { GateAnswer } from "../../gate/judge.ts";
import { CHECKOUT_HEADER } from "../../review/checkout-header.ts";
import type { Approval } from "../../review/comment.ts";
import { messageOf } from "../../review/error.ts";
import { isLoopbackHost } from "../../review/hosts.ts";
import type { Deployment } from "../../review/wire.ts";
import { reads } from "../state/comments.ts";
import { call, jsonOf, request } from "../state/request.ts";
import { servedCommit } from "../state/served-commit.ts";
import { deployment, me } from "../state/session.ts";
import { shell } from "../state/shell.ts";

/** A push to a pull request changes no comment, so no stream tells of it. */
const READ_AGAIN_MS = 4_000;

export interface MergeStanding extends GateAnswer {
  approvals: Approval[];
  /** The commit that the page showed when the verdict was read. */
  commit: string | undefined;
  /** Whether that is a dev server's checkout, and not a deployed build. */
  isCheckout: boolean;
}

/** A team server that knows no pull request has only the page to tell it the commit. */
const gatePath = () =>
  me.peek()?.team && shell.commit ? `/gate?${new URLSearchParams({ commit: shell.commit })}` : "/gate";

async function read(): Promise<MergeStanding> {
  const [context, gate, { approvals }] = await Promise.all([
    request("GET", "/context"),
    call<GateAnswer>("GET", gatePath()),
    call<Pick<MergeStanding, "approvals">>("GET", "/approvals"),
  ]);
  // A dev server goes on to each new commit without a reload, unlike a deployed page.
  const isCheckout = context.headers.has(CHECKOUT_HEADER);
  const served = await jsonOf<Deployment>(context);
  const hasChanged = JSON.stringify(served) !== JSON.stringify(deployment.peek());
  if (hasChanged && (isCheckout || isLoopbackHost(location.hostname))) deployment.value = served;
  return { ...gate, approvals, commit: servedCommit(), isCheckout };
}

/** The verdict, kept current while it shows. A string is the reason why it could not be read. */
export function useStanding(): MergeStanding | string | undefined {
  const [standing, setStanding] = useState<MergeStanding | string>();
  useLayoutEffect(() => {
    let current = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function follow() {
      const answer = await read().catch(messageOf);
      if (!current) return;
      setStanding(answer);
      // A tab that is shown again reads the comments, and that starts this afresh.
      timer = setTimeout(() => document.hidden || follow(), READ_AGAIN_MS);
    }
    follow();
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [reads.value]);
  return standing;
}
