const UNREACHABLE = "Maple cannot reach the computer that it is paired with.";

/** The permission to call this computer from a public page. Chrome renamed it when it split it from the network's. */
const PERMISSION_NAMES = ["loopback-network", "local-network-access"];

async function loopbackPermission(): Promise<PermissionState | undefined> {
  // A browser refuses a name that it does not know.
  const queries = PERMISSION_NAMES.map(async (name) => navigator.permissions.query({ name: name as PermissionName }));
  const answers = await Promise.allSettled(queries);
  return answers.find((answer) => answer.status === "fulfilled")?.value.state;
}

/** Why a solo review's request got no answer, and what to do. A browser tells a page nothing of the cause. */
export async function soloTrouble(): Promise<string> {
  const isWebKit = navigator.vendor === "Apple Computer, Inc.";
  if (isWebKit && location.protocol === "https:") {
    return "Safari does not let an https page reach your computer. Open the solo link in Chrome, Edge or Firefox.";
  }
  const permission = await loopbackPermission();
  if (permission === "denied" && isSecureContext) {
    return "This browser has blocked the page from reaching your computer. Allow local network access in the site's settings, beside the address.";
  }
  const ifAsked = permission === "prompt" ? " If the browser asks about your local network or device, allow it." : "";
  return `${UNREACHABLE} Check that "maple solo" or your agent still runs there.${ifAsked}`;
}
