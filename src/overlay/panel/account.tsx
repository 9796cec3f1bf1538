import { messageOf } from "../../review/error.ts";
import { save } from "../launcher/storage.ts";
import { comments, refresh } from "../state/comments.ts";
import { call, me, shell, signedOut, unpair } from "../state/session.ts";
import { notify, signingIn } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { Avatar } from "../ui/byline.tsx";

async function signOut() {
  try {
    if (shell.headers.authorization) {
      // The credential is forgotten here even if the server cannot be told.
      await call("DELETE", "/auth/session").catch(() => {});
      delete shell.headers.authorization;
      save(`session:${shell.route}`);
    } else await call("DELETE", "/auth/github");
    me.value = comments.value = undefined;
    notify("Signed out");
    await refresh();
  } catch (error) {
    notify(`You are still signed in. ${messageOf(error)}`);
  }
}

export function Account() {
  const user = signedOut.value ? null : me.value?.user;
  const action = (label: string, run: () => void) => (
    <Button kind="quiet" onClick={run}>
      {label}
    </Button>
  );
  if (!user && !shell.solo && !(signedOut.value && comments.value)) return null;
  return (
    <div class="foot">
      {user && <Avatar author={user} />}
      <span class="truncated">
        <bdi>{user?.name ?? (shell.solo ? "Solo" : "You are not signed in")}</bdi>
        {user?.provenance === "guest" && <span class="muted"> · guest</span>}
        {shell.solo && <span class="muted"> · paired with your computer</span>}
      </span>
      {shell.solo
        ? action("Unpair", unpair)
        : user
          ? (me.value?.github?.linked || shell.headers.authorization) && action("Sign out", signOut)
          : action("Sign in", () => (signingIn.value = {}))}
    </div>
  );
}
