import { signal } from "@preact/signals";
import type { NewInvitation } from "../../review/invitation.ts";
import { call } from "../state/request.ts";
import { reviewedBranch } from "../state/session.ts";
import { notify } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { copy } from "../ui/copy.ts";
import { IconButton } from "../ui/icon.tsx";
import { Problem } from "../ui/problem.tsx";
import { useAction } from "../ui/use-action.ts";
import { useStyles } from "../ui/use-styles.ts";
import { inviteStyles } from "./styles.ts";

/** The server cannot show a link again, so the last one outlasts the card. */
const made = signal<{ from: string; invitation: NewInvitation }>();

export function Invite({ onClose }: { onClose(): void }) {
  useStyles(inviteStyles);
  const { busy, problem, attempt } = useAction();
  const invitation = made.value?.from === location.href ? made.value.invitation : undefined;

  const make = () =>
    attempt(async () => {
      const from = location.href;
      made.value = { from, invitation: await call<NewInvitation>("POST", "/invitations", { page: from }) };
    });

  const revoke = ({ id }: NewInvitation) =>
    attempt(async () => {
      await call("DELETE", `/invitations/${id}`);
      made.value = undefined;
      notify("The link no longer works.");
    });

  return (
    <Card label="Invite a guest" kind="invite" modal onClose={onClose}>
      <div class="head">
        <h2 class="grow">Invite a guest</h2>
        <IconButton name="close" label="Close" onClick={onClose} />
      </div>
      <div class="body">
        <p>
          Anybody with the link can read and write the comments of <bdi>{reviewedBranch()}</bdi>, with no account.
        </p>
        {invitation && (
          <>
            <input
              readOnly
              aria-label="Invitation link"
              value={invitation.link}
              onFocus={(event) => event.currentTarget.select()}
            />
            <p class="muted">
              It opens {invitation.page} and works until{" "}
              {new Date(invitation.expiresAt).toLocaleDateString(undefined, { dateStyle: "long" })}.
            </p>
          </>
        )}
        <Problem text={problem} />
        <div class="choices">
          <Button kind="primary" aria-busy={busy} onClick={invitation ? () => copy(invitation.link, "Link") : make}>
            {invitation ? "Copy link" : "Make a link to this page"}
          </Button>
          {invitation && <Button onClick={() => revoke(invitation)}>Revoke</Button>}
        </div>
      </div>
    </Card>
  );
}
