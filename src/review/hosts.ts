import { MapleError } from "./error.ts";

export function isLoopbackHost(hostname: string): boolean {
  return (
    ["localhost", "[::1]"].includes(hostname) || /.\.localhost$/.test(hostname) || /^127(\.\d+){3}$/.test(hostname)
  );
}

/** Whether a secret sent to this address stays off the open network. */
export function keepsSecrets({ protocol, hostname }: URL): boolean {
  return protocol === "https:" || (protocol === "http:" && isLoopbackHost(hostname));
}

/** An http(s) address with no user or password in it, which may be opened or linked to. */
export function webPage(address: string | undefined): URL | undefined {
  const url = address && URL.canParse(address) ? new URL(address) : undefined;
  return url && ["http:", "https:"].includes(url.protocol) && !url.username && !url.password ? url : undefined;
}

/** Refuses an address at which a secret would cross the network in the clear. */
export function assertSafeForSecrets(address: string, name: string): void {
  const url = webPage(address);
  if (url && keepsSecrets(url)) return;
  throw new MapleError("unsafe_url", {
    problem: `${name} is not an https address, or it holds a password, so Maple sends no token there.`,
    fix: "Give an address that begins with https://. Plain http works only for this machine.",
  });
}
