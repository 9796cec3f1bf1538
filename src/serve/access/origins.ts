import { parse } from "tldts";
import { MapleError } from "../../review/error.ts";
import type { Project } from "../storage/registry.ts";

const PATTERN = /^(https?):\/\/([^\s/:@?#%\\]+|\[[\da-f:]+\])(?::(\d{1,5}|\*))?\/?$/i;
/** Stands for `*` while an address is parsed. */
const WILDCARD = "0maple0wildcard0x";

function badOrigin(text: string, why: string, fix: string): MapleError {
  return new MapleError("bad_origin", { kind: "invalid", problem: `The origin ${JSON.stringify(text)} ${why}.`, fix });
}

function matchesStrangers(hostname: string): boolean {
  const { domain, isPrivate } = parse(hostname, { allowPrivateDomains: true });
  const [owner = "", ...suffix] = (domain ?? hostname).split(".");
  if (suffix.join(".") === "localhost") return false;
  if (suffix.join().includes(WILDCARD)) return true;
  // Hosts such as Netlify and Vercel put the branch and the account in one label, so there a part of it may vary.
  return owner.includes(WILDCARD) && !(isPrivate && /[a-z\d]/.test(owner.replaceAll(WILDCARD, "")));
}

/** Checks an origin that may have wildcards, and spells it as browsers do. */
export function parseOriginPattern(text: string): string {
  const [, scheme, host = "", port] = PATTERN.exec(text.trim()) ?? [];
  const address = `${scheme}://${host.replace(/\*+/g, WILDCARD)}${port && port !== "*" ? `:${port}` : ""}`;
  if (!scheme || !URL.canParse(address)) {
    throw badOrigin(text, "is not a scheme and host with no path", "Write it like https://*.preview.example.com");
  }
  const { origin, hostname } = new URL(address);
  if (hostname.split(".").some((label) => label.startsWith("xn--") && label.includes(WILDCARD))) {
    throw badOrigin(text, "has a wildcard in a part that is not ASCII", "Give the wildcard a part of its own.");
  }
  // Whoever serves a matching origin is handed reviewers' credentials.
  if (matchesStrangers(hostname)) {
    throw badOrigin(
      text,
      "would match sites that anybody can publish",
      "Keep a part that is yours, as in https://*--shop.netlify.app or https://*.shop.pages.dev",
    );
  }
  return origin.replaceAll(WILDCARD, "*") + (port === "*" ? ":*" : "");
}

/** Whether `text` is `pattern` with each `*` standing for one character or more. Takes linear time. */
function fits(pattern: string, text: string): boolean {
  const [first = "", ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first) || !text.endsWith(last)) return false;
  let end = first.length;
  for (const part of rest) {
    const index = text.indexOf(part, end + 1);
    if (index < 0) return false;
    end = index + part.length;
  }
  return end < text.length - last.length;
}

/** A `*` in the host stands for part or all of one label, never a dot. As the port, it stands for any or none. */
export function matchesOrigin(pattern: string, origin: string): boolean {
  const [, scheme, host = "", port] = PATTERN.exec(pattern) ?? [];
  const [, itsScheme, itsHost = "", itsPort] = PATTERN.exec(origin) ?? [];
  if (!scheme || scheme !== itsScheme || (port !== "*" && port !== itsPort)) return false;
  const labels = host.split(".");
  const itsLabels = itsHost.split(".");
  return labels.length === itsLabels.length && labels.every((label, index) => fits(label, itsLabels[index] as string));
}

export function hasOrigin({ origins }: Project, origin: string): boolean {
  return origins.some((pattern) => matchesOrigin(pattern, origin));
}
