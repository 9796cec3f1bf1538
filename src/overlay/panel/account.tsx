import { useState } from "preact/hooks";
import { GuestWarning, signOut } from "../sign-in/sign-out.tsx";
import { comments } from "../state/comments.ts";
import { me, signedOut, unpair } from "../state/session.ts";
import { shell } from "../state/shell.ts";
import { askToSignIn } from "../state/view.ts";
import { Avatar } from "../ui/avatar.tsx";
import { Button } from "../ui/button.tsx";

function accountAction(signedIn: boolean, leave: () => void): { label: string; run(): void } | undefined {
  if (shell.solo) return { label: "Unpair", run: unpair };
  if (!signedIn) return { label: "Sign in", run: () => askToSignIn() };
  const canSignOut = me.value?.github?.linked || shell.headers.authorization;
  return canSignOut ? { label: "Sign out", run: leave } : undefined;
}

export function Account() {
  const [isWarning, setWarning] = useState(false);
  const user = signedOut.value ? null : me.value?.user;
  // With no comments to show, the panel's empty state has the sign-in button.
  const offersSignIn = signedOut.value && comments.value;
  if (!user && !shell.solo && !offersSignIn) return null;
  const isTeamsGuest = user?.provenance === "guest" && !!me.value?.team;
  if (isTeamsGuest && isWarning) return <GuestWarning onClose={() => setWarning(false)} />;
  const action = accountAction(!!user, isTeamsGuest ? () => setWarning(true) : signOut);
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
