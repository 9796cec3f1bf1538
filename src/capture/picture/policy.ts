/** What the page's Content Security Policy lets a capture do. */
export interface CapturePolicy {
  dataImages: boolean;
  mayFetch(url: string): boolean;
}

/** The sources of each policy that speaks about this directive. */
function sourcesFor(policies: string[], directive: string): string[][] {
  return policies.flatMap((policy) => {
    const directives = policy.split(";").map((text) => text.trim().toLowerCase().split(/\s+/));
    const found =
      directives.find(([name]) => name === directive) ?? directives.find(([name]) => name === "default-src");
    return found ? [found.slice(1)] : [];
  });
}

/** In doubt it forbids: a host that is allowed only by a pattern or with a path counts as forbidden. */
export function parsePolicy(texts: string[], pageOrigin: string): CapturePolicy {
  const policies = texts.flatMap((text) => text.split(","));
  return {
    dataImages: sourcesFor(policies, "img-src").every((sources) => sources.includes("data:")),
    mayFetch(url) {
      const { origin, protocol } = new URL(url);
      const names = protocol === "blob:" ? [protocol] : ["*", protocol, origin, origin === pageOrigin && "'self'"];
      return sourcesFor(policies, "connect-src").every((sources) => sources.some((source) => names.includes(source)));
    },
  };
}

/** The browser empties a `nonce` attribute only on a page whose headers set a policy, and does so silently. */
function hasHeaderPolicy(): boolean {
  const probe = document.createElement("meta");
  probe.setAttribute("nonce", "probe");
  document.documentElement.appendChild(probe).remove();
  return !probe.getAttribute("nonce");
}

export async function readPolicy(): Promise<CapturePolicy> {
  const tags = document.querySelectorAll<HTMLMetaElement>('meta[http-equiv="content-security-policy" i]');
  const policies = [...tags].map(({ content }) => content);
  const inPage = parsePolicy(policies, origin);
  if (!inPage.dataImages || !hasHeaderPolicy()) return inPage;
  const { headerPolicies } = await import("./header-policies.ts");
  return parsePolicy([...policies, ...(await headerPolicies(inPage.mayFetch(origin)))], origin);
}
