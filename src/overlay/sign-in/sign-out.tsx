import { useLayoutEffect, useRef } from "preact/hooks";
import { messageOf } from "../../review/error.ts";
import type { SignOutAnswer } from "../../review/wire.ts";
import { comments, refresh } from "../state/comments.ts";
import { drafts } from "../state/drafts.ts";
import { call, needsSignIn } from "../state/request.ts";
import { me, signedOut } from "../state/session.ts";
import { shell } from "../state/shell.ts";
import { notify } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { forgetPass } from "./pass.ts";

let isSigningOut = false;

async function endSession(): Promise<SignOutAnswer> {
  if (!shell.headers.authorization) return call("DELETE", "/auth/github");
  const answer = await call<SignOutAnswer>("DELETE", "/auth/session").catch(async (error): Promise<SignOutAnswer> => {
    // The session may have ended already, or only the answer may have been lost.
    if (!needsSignIn(error)) await refresh();
    if (needsSignIn(error) || signedOut.peek()) return {};
    throw error;
  });
  forgetPass();
  return answer;
}

/** Only the server can end a session. To forget the pass without it would leave the next person one click away. */
export async function signOut(): Promise<void> {
  if (isSigningOut) return;
  isSigningOut = true;
  try {
    const { isStillOwner } = await endSession();
    comments.value = undefined;
    me.value = undefined;
    const server = new URL(shell.route).host;
    notify(isStillOwner ? `Signed out of this preview. This browser is still an owner on ${server}.` : "Signed out");
    await refresh();
  } catch (error) {
    notify(`You are still signed in. ${messageOf(error)}`);
  }
  isSigningOut = false;
}

/** The link for coming back is shown on the server's own page, where the preview's code cannot read it. */
export function GuestWarning({ onClose }: { onClose(): void }) {
  const foot = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => foot.current?.querySelector("button")?.focus(), []);
  const page = new URL("/sign-out", shell.route);
  page.searchParams.set("return", location.href);
  if (shell.project) page.searchParams.set("project", shell.project);
  if (shell.branch) page.searchParams.set("branch", shell.branch);
  return (
    <div class="foot warning" ref={foot}>
      <p role="alert">
        As a guest you have no account. Your comments stay, but after signing out you can no longer edit or delete them,
        unless you first{" "}
        <a href={page.href} target="_top">
          get a link for coming back
        </a>
        .
        {drafts.value.length > 0 &&
          " Your drafts stay in this browser, for whoever uses it next, unless you discard them."}
      </p>
      <div class="row">
        <Button onClick={onClose}>Stay signed in</Button>
        <Button kind="danger" onClick={signOut}>
          Sign out
        </Button>
      </div>
    </div>
  );
}
