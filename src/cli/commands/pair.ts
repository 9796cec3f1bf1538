import type { Command } from "commander";
import { MapleError } from "../../review/error.ts";
import { webPage } from "../../review/hosts.ts";
import { examples } from "../examples.ts";

function parseOrigin(address: string): string {
  const url = webPage(address);
  if (url) return url.origin;
  throw new MapleError("bad_url", {
    kind: "invalid",
    problem: `${JSON.stringify(address)} is not an http(s) address, or it holds a password.`,
    fix: "Give the whole address that the guest opens, such as http://192.168.1.20:5173.",
  });
}

export function addPair(program: Command): void {
  program
    .command("pair")
    .description("Print a link and a QR code that let another device comment on this project's dev server")
    .argument("<address>", "the dev server's address as that device opens it, such as a tunnel's")
    .addHelpText("after", examples("maple pair http://192.168.1.20:5173", "maple pair https://shop.tunnel.example.com"))
    .action(async (address: string) => {
      const { ensureKey } = await import("../../loopback/pairing/key.ts");
      const { pairingLink, qrCode } = await import("../../loopback/pairing/link.ts");
      const { ROUTE_PATH } = await import("../../route/core.ts");
      const { homeFor } = await import("../../stores/file/folder.ts");
      const route = parseOrigin(address) + ROUTE_PATH;
      const link = pairingLink(await ensureKey(homeFor(process.cwd())), route);
      console.log(link);
      console.error(`\n${qrCode(link, process.stderr)}\n`);
      console.error("Whoever opens this link within a day can read the review and comment. `maple unpair` ends that.");
    });
}

export function addUnpair(program: Command): void {
  program
    .command("unpair")
    .description("End every pairing with this project's dev server, and every link printed so far")
    .addHelpText("after", examples("maple unpair"))
    .action(async () => {
      const { removeKey } = await import("../../loopback/pairing/key.ts");
      const { homeFor } = await import("../../stores/file/folder.ts");
      await removeKey(homeFor(process.cwd()));
      console.log("No device is paired now, and no earlier pairing link works. Guests' comments are kept.");
    });
}
