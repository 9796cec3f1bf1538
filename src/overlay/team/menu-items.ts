import { deployment, me, reviewedBranch, signedOut } from "../state/session.ts";
import { shell } from "../state/shell.ts";
import type { MenuItem } from "../ui/menu.tsx";

function openOnServer(path: string): void {
  const address = new URL(`/inbox/${deployment.peek()?.project}${path}`, shell.route);
  address.searchParams.set("branch", reviewedBranch() ?? "");
  open(address, "_blank", "noopener");
}

/** What the panel's menu offers on a team server. */
export function teamMenuItems(startInviting: () => void): (MenuItem | false)[] {
  const team = me.value?.team;
  if (!team || signedOut.value) return [];
  return [
    team.canInvite && { label: "Invite a guest to this page", run: startInviting },
    team.hasMail && { label: "Email me about this review", run: () => openOnServer("/email") },
    { label: "Open the inbox", run: () => openOnServer("") },
  ];
}
