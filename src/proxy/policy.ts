/** What a page's Content Security Policy has to let through. */
export interface OverlayNeeds {
  /** The route's absolute address, as a source: it ends in a slash. */
  route: string;
  /** The nonce on the overlay's script. */
  nonce: string;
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

const governing = (policy: Policy, names: string[]) => names.map((name) => policy.get(name)).find(Boolean);
const has = (sources: string[], ...any: string[]) => sources.some((source) => any.includes(source.toLowerCase()));
const SCRIPTS = ["script-src-elem", "script-src", "default-src"];

/** The nonce that a policy already lets scripts run with. */
export function nonceOf(header = ""): string | undefined {
  const sources = header.split(",").flatMap((text) => governing(parse(text), SCRIPTS) ?? []);
  return sources.map((source) => /^'nonce-([\w+/=-]+)'$/i.exec(source)?.[1]).find(Boolean);
}

function widen(policy: Policy, { route, nonce }: OverlayNeeds) {
  // A directive that falls back to `default-src` gets a copy, so that nothing else is loosened with it.
  function allow(names: string[], missing: (sources: string[]) => string[]) {
    const sources = governing(policy, [...names, "default-src"]);
    const added = sources ? missing(sources) : [];
    if (!sources || !added.length) return;
    const name = names.find((own) => policy.has(own)) ?? (names.at(-1) as string);
    policy.set(name, [...sources.filter((source) => !has([source], "'none'")), ...added]);
  }
  const reachRoute = (sources: string[]) => (has(sources, "'self'", "*") ? [] : [route]);

  allow(["script-src-elem", "script-src"], (sources) => {
    if (sources.includes(`'nonce-${nonce}'`)) return [];
    // Only here is a new nonce both needed and harmless: elsewhere it would switch 'unsafe-inline' off.
    return has(sources, "'strict-dynamic'") ? [`'nonce-${nonce}'`] : reachRoute(sources);
  });
  // More than the route: a screenshot reads the page's own policy, fonts and images again.
  allow(["connect-src"], (sources) => (has(sources, "'self'", "*") ? [] : ["'self'"]));
  // A screenshot is drawn from a data address and shown from a blob.
  allow(["img-src"], (sources) => ["data:", "blob:"].filter((scheme) => !has(sources, scheme)));
  // The proxy speaks plain http.
  policy.delete("upgrade-insecure-requests");
}

/** The same policies, with the least added that lets the overlay load, reach its route and take a screenshot. */
export function allowOverlay(header: string, needs: OverlayNeeds): string {
  const policies = header.split(",").map(parse);
  for (const policy of policies) widen(policy, needs);
  return policies.map((policy) => [...policy].map((directive) => directive.flat().join(" ")).join("; ")).join(", ");
}
