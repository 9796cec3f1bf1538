import type { AddressInfo } from "node:net";
import { networkInterfaces } from "node:os";
import { messageOf } from "../../review/error.ts";
import { webPage } from "../../review/hosts.ts";
import { type Arrival, EVERY_INTERFACE, hostnameOf, isLoopbackAddress } from "../arrival.ts";
import { callingPage, hostsAskedFor, isHttps } from "../forwarding.ts";
import { hostnameIn } from "../host-guard.ts";
import { isLocalName } from "../this-machine.ts";
import { ensureKey } from "./key.ts";
import { pairingLink, qrCode } from "./link.ts";

/** Within this time an address is announced once, and only so many addresses are. */
const QUIET_MS = 10 * 60_000;
const MAX_ANNOUNCED = 5;
/** For a link to an address that only a visitor has named. It outlasts `QUIET_MS`, so there is always one that works. */
const SHORT_LIFE_MINUTES = 15;
/** Room for any tunnel's name, and little for one that hides its real end behind a familiar beginning. */
const MAX_HOST_CHARS = 100;

const PAIR_COMMAND = "`npx --no-install maple pair <address>`";

export interface AnnouncerOptions {
  /** The project's `.maple` folder. */
  home: string;
  routePath: string;
  /** Names that the developer wrote out in the server's settings. A pattern such as `.ngrok.app` is anybody's. */
  ownNames: readonly string[];
  print(text: string): void;
}

const interfaces = () => Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);

/** Where other machines reach a server that listens at this address. */
export function networkOrigins(listening: AddressInfo | string | null, encrypted: boolean): string[] {
  if (!listening || typeof listening === "string" || isLoopbackAddress(listening.address)) return [];
  const outward = interfaces().filter(({ internal, family }) => !internal && family === "IPv4");
  const addresses = EVERY_INTERFACE.includes(listening.address) ? outward : [listening];
  return addresses.map(({ address }) => `${encrypted ? "https" : "http"}://${hostnameOf(address)}:${listening.port}`);
}

/** The address in the visitor's browser, by their own account. It is plain ASCII, so it is safe to print. */
function addressUsed(arrival: Arrival): URL | undefined {
  const host = hostsAskedFor(arrival).find(hostnameIn);
  const url = callingPage(arrival) ?? webPage(host && `${isHttps(arrival) ? "https" : "http"}://${host}`);
  return url && hostnameIn(url.host) && url.host.length <= MAX_HOST_CHARS ? url : undefined;
}

/** Prints pairing links where only the developer reads them. */
export function createAnnouncer({ home, routePath, ownNames, print }: AnnouncerOptions) {
  const announcedAtMs = new Map<string, number>();
  let announcedKey: Buffer | undefined;

  async function currentKey(): Promise<Buffer> {
    const key = await ensureKey(home);
    // After `maple unpair`, no link that was printed works.
    if (!announcedKey?.equals(key)) announcedAtMs.clear();
    announcedKey = key;
    return key;
  }

  function takeTurn(origin: string): boolean {
    for (const [earlier, atMs] of announcedAtMs) if (Date.now() - atMs > QUIET_MS) announcedAtMs.delete(earlier);
    if (announcedAtMs.has(origin) || announcedAtMs.size >= MAX_ANNOUNCED) return false;
    announcedAtMs.set(origin, Date.now());
    return true;
  }

  function isOwn(hostname: string): boolean {
    const addresses = interfaces().map(({ address }) => hostnameOf(address));
    return isLocalName(hostname) || addresses.includes(hostname) || ownNames.includes(hostname);
  }

  function show(lines: string[], links: string[]) {
    const text = [...lines, ...links].map((line) => `  ${line}`).join("\n");
    print(`\n${text}\n${links[0] ? `\n${qrCode(links[0])}\n` : ""}`);
  }

  // Whoever runs the host in a link gets its secret, and a visitor can claim to have used any host.
  async function announceVisitor(arrival: Arrival) {
    const url = addressUsed(arrival);
    // Any website can have the developer's browser ask for an image from here.
    const isOtherSite = ["cross-site", "same-site"].includes(arrival.header("sec-fetch-site") ?? "");
    if (!url || isOtherSite) return;
    const key = await currentKey();
    const { origin, hostname } = url;
    if (!takeTurn(origin)) return;
    if (isOwn(hostname)) {
      const lines = [`Maple: a browser that is not paired opened ${origin}. To let it comment, open this link in it:`];
      show(lines, [pairingLink(key, origin + routePath)]);
    } else if (isLoopbackAddress(arrival.peer)) {
      const lines = [
        `Maple: a browser that is not paired came through a tunnel or proxy. It says that it opened ${origin}`,
        "Maple cannot check that. Compare it with the address that your tunnel printed: if they differ, do not",
        "open or scan this link, because it would let the owner of that address in.",
        `If they are the same, this link lets a browser comment. Open it within ${SHORT_LIFE_MINUTES} minutes:`,
      ];
      show(lines, [pairingLink(key, origin + routePath, SHORT_LIFE_MINUTES * 60_000)]);
    } else {
      const lines = [
        `Maple: a browser that is not paired says that it opened ${origin}, which is not an address of this machine.`,
        `To let it comment, run ${PAIR_COMMAND} with the address that you gave out.`,
      ];
      show(lines, []);
    }
  }

  async function announceListening(origins: readonly string[]) {
    if (!origins[0]) return;
    const key = await currentKey();
    // Only the first gets a QR code now. Another gets its own when somebody opens it.
    takeTurn(origins[0]);
    const links = origins.map((origin) => pairingLink(key, origin + routePath));
    show(["Maple: to comment from a phone or another computer, open this pairing link there:"], links);
  }

  const report = (error: unknown) => print(`Maple: ${messageOf(error)}`);
  return {
    visitor: (arrival: Arrival) => announceVisitor(arrival).catch(report),
    listening: (origins: readonly string[]) => announceListening(origins).catch(report),
  };
}
