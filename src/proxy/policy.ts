import type { ToProxy } from "./addresses.ts";

/** What a page's Content Security Policy has to let through. */
export interface OverlayNeeds {
  /** The route's absolute address. It ends in a slash, so that in a policy it covers every path below it. */
  route: string;
  /** The nonce on the overlay's script. */
  nonce: string;
  toProxy: ToProxy;
}

type Policy = Map<string, string[]>;

function parse(text: string): Policy {
  const policy: Policy = new Map();
  for (const directive of text.split(";")) {
    const [name, ...sources] = directive.trim().split(/\s+/);
    if (name && !policy.has(name.toLowerCase())) policy.set(name.toLowerCase(), sources);
  }
  return policy;
}

const SCRIPT_DIRECTIVES = ["script-src-elem", "script-src", "default-src"];
const NONCE_SOURCE = /^'nonce-([\w+/=-]+)'$/i;

/** The sources of the first of these directives that the policy has, which is the one that a browser obeys. */
const governing = (policy: Policy, names: string[]) => names.map((name) => policy.get(name)).find(Boolean);

const hasAny = (sources: string[], ...wanted: string[]) =>
  sources.some((source) => wanted.includes(source.toLowerCase()));

const allowsSelf = (sources: string[]) => hasAny(sources, "'self'", "*");

function print(policy: Policy): string {
  return [...policy].map(([name, sources]) => [name, ...sources].join(" ")).join("; ");
}

/** The nonce that a policy already lets scripts run with. */
export function nonceOf(header = ""): string | undefined {
  const sources = header.split(",").flatMap((text) => governing(parse(text), SCRIPT_DIRECTIVES) ?? []);
  return sources.map((source) => NONCE_SOURCE.exec(source)?.[1]).find(Boolean);
}

/** Whether a policy allows an inline style by its hash. */
export function hashesStyles(header: string): boolean {
  const sourcesFor = (policy: Policy) =>
    ["style-src-elem", "style-src-attr"].flatMap((name) => governing(policy, [name, "style-src", "default-src"]) ?? []);
  return header.split(",").some((text) => sourcesFor(parse(text)).some((source) => /^'sha\d+-/i.test(source)));
}

const LISTS_ADDRESSES = /-src(-elem)?$|^form-action$|^base-uri$/;

/** What a policy allows at the site by its full address is now at the proxy. */
function followSite(policy: Policy, toProxy: ToProxy) {
  for (const [name, sources] of policy) {
    if (!LISTS_ADDRESSES.test(name)) continue;
    const addresses = sources.map((source) => (source.includes("://") ? source : `//${source}`));
    const moved = addresses.filter((address) => toProxy(address) !== address).map(toProxy);
    policy.set(name, [...sources, ...moved]);
  }
}

function widen(policy: Policy, { route, nonce }: OverlayNeeds) {
  // A directive that falls back to `default-src` gets a copy, so that nothing else is loosened with it.
  function allow(names: string[], missing: (sources: string[]) => string[]) {
    const sources = governing(policy, [...names, "default-src"]);
    const added = sources ? missing(sources) : [];
    if (!sources || !added.length) return;
    const name = names.find((own) => policy.has(own)) ?? (names.at(-1) as string);
    policy.set(name, [...sources.filter((source) => source.toLowerCase() !== "'none'"), ...added]);
  }

  allow(["script-src-elem", "script-src"], (sources) => {
    if (sources.includes(`'nonce-${nonce}'`)) return [];
    // 'strict-dynamic' ignores addresses, so it needs the nonce. In any other policy a nonce would disable 'unsafe-inline'.
    if (hasAny(sources, "'strict-dynamic'")) return [`'nonce-${nonce}'`];
    return allowsSelf(sources) ? [] : [route];
  });
  // The route alone is not enough, because a screenshot reads the page's fonts and cached images.
  allow(["connect-src"], (sources) => (allowsSelf(sources) ? [] : ["'self'"]));
  // A screenshot is drawn from a data address and shown from a blob.
  allow(["img-src"], (sources) => ["data:", "blob:"].filter((scheme) => !hasAny(sources, scheme)));
  // The proxy speaks plain http.
  policy.delete("upgrade-insecure-requests");
}

/** The same policies, with the least added that lets the overlay load, reach its route and take a screenshot. */
export function allowOverlay(header: string, needs: OverlayNeeds): string {
  const policies = header.split(",").map(parse);
  for (const policy of policies) {
    followSite(policy, needs.toProxy);
    widen(policy, needs);
  }
  return policies.map(print).join(", ");
}
