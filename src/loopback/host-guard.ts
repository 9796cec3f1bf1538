import { isLoopbackHost } from "../review/hosts.ts";
import { refuse } from "../route/errors.ts";

export type HostCheck = (hostname: string) => boolean;

/** The name in a `Host` header, if that holds a name, perhaps a port, and nothing else. */
export function hostnameIn(host: string | null | undefined): string | undefined {
  return /^([\w.-]+|\[[\da-f:.]+\])(:\d+)?$/i.exec(host ?? "")?.[1]?.toLowerCase();
}

/** Refuses a `Host` that is not ours: a website can point its own name at 127.0.0.1, and is then "the same origin". */
export function refuseOtherHost(
  host: string | null | undefined,
  allowsHost: HostCheck = isLoopbackHost,
): Response | undefined {
  const hostname = hostnameIn(host);
  if (hostname && allowsHost(hostname)) return undefined;
  return refuse(403, {
    error: "other_host",
    reason: "This Host is not the server's own, so the request was refused. Open the address that the server printed.",
  });
}
