import { existsSync } from "node:fs";
import { devPort } from "../../proxy/dev-port.ts";
import { pageAddress } from "../../proxy/target.ts";
import { oneLine } from "../../review/describe.ts";
import { MapleError } from "../../review/error.ts";

function devServer(cwd: string): URL {
  const port = devPort(cwd);
  if (port) return pageAddress(String(port));
  throw new MapleError("no_target", {
    kind: "invalid",
    problem: "There is nothing to check: no address was given, and no dev script here names a port.",
    fix: "Give one, as in `maple check http://localhost:3000`.",
  });
}

/** The pages that the arguments name. A path is on the address before it, or else on the project's dev server. */
export function addressesToCheck(given: string[], cwd: string): string[] {
  let last: URL | undefined;
  return (given.length > 0 ? given : ["/"]).map((text) => {
    if (/^\/(?!\/)/.test(text)) return new URL(text, last ?? devServer(cwd)).href;
    if (existsSync(text)) {
      throw new MapleError("bad_url", {
        kind: "invalid",
        problem: `${JSON.stringify(oneLine(text, 200))} is a file or a folder, and a check needs an address.`,
        fix: "Serve it with `maple review`, and check the address which that prints.",
      });
    }
    last = pageAddress(text);
    return last.href;
  });
}
