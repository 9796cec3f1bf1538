import { messageOf } from "../../review/error.ts";
import { save } from "../launcher/storage.ts";
import { comments, refresh } from "../state/comments.ts";
import { call } from "../state/request.ts";
import { me, signedOut, unpair } from "../state/session.ts";
import { shell } from "../state/shell.ts";
import { askToSignIn, notify } from "../state/view.ts";
import { Avatar } from "../ui/avatar.tsx";
import { Button } from "../ui/button.tsx";

async function signOut() {
  try {
    if (shell.headers.authorization) {
      // The credential is forgotten here even if the server cannot be told.
      await call("DELETE", "/auth/session").catch(() => {});
      delete shell.headers.authorization;
      save(`session:${shell.route}`);
    } else {
      await call("DELETE", "/auth/github");
    }
    comments.value = undefined;
    me.value = undefined;
    notify("Signed out");
    await refresh();
  } catch (error) {
    notify(`You are still signed in. ${messageOf(error)}`);
  }
}

function accountAction(signedIn: boolean): { label: string; run(): void } | undefined {
  if (shell.solo) return { label: "Unpair", run: unpair };
  if (!signedIn) return { label: "Sign in", run: () => askToSignIn() };
  const canSignOut = me.value?.github?.linked || shell.headers.authorization;
  return canSignOut ? { label: "Sign out", run: signOut } : undefined;
}

export function Account() {
  const user = signedOut.value ? null : me.value?.user;
  // With no comments to show, the panel's empty state has the sign-in button.
  const offersSignIn = signedOut.value && comments.value;
  if (!user && !shell.solo && !offersSignIn) return null;
  const action = accountAction(!!user);
  return (
    <div class="foot">
      {user && <Avatar author={user} />}
      <span class="truncated">
        <bdi>{user?.name ?? (shell.solo ? "Solo" : "You are not signed in")}</bdi>
        {user?.provenance === "guest" && <span class="muted"> · guest</span>}
        {shell.solo && <span class="muted"> · paired with your computer</span>}
      </span>
      {action && (
        <Button kind="quiet" onClick={action.run}>
          {action.label}
        </Button>
      )}
    </div>
  );
}
