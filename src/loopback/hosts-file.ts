import { readFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { isLoopbackAddress } from "./arrival.ts";

const HOSTS_FILE =
  process.platform === "win32"
    ? join(process.env.SystemRoot ?? "C:/Windows", "System32/drivers/etc/hosts")
    : "/etc/hosts";

/** Lists that block advertising make the file megabytes long, so it is not read for each request. */
const REREAD_MS = 10_000;

const firstLabel = (name: string) => name.split(".")[0];

/** The names that a hosts file gives to loopback, but for the machine's own name, by which its neighbours know it too. */
export function loopbackNamesIn(text: string, machine: string): Set<string> {
  const entries = text.split("\n").map((line) => line.replace(/#.*/, "").trim().toLowerCase().split(/\s+/));
  const names = entries.flatMap(([address, ...names]) => (isLoopbackAddress(address) ? names : []));
  return new Set(names.filter((name) => firstLabel(name) !== firstLabel(machine.toLowerCase())));
}

function readNames(): Set<string> {
  try {
    return loopbackNamesIn(readFileSync(HOSTS_FILE, "utf8"), hostname());
  } catch {
    return new Set();
  }
}

let last: { names: Set<string>; atMs: number } | undefined;

/** DNS is never asked, because the owner of any domain can have it answer 127.0.0.1. */
export function isHostsFileName(name: string): boolean {
  if (!last || Date.now() - last.atMs > REREAD_MS) last = { names: readNames(), atMs: Date.now() };
  return last.names.has(name);
}
