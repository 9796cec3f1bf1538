import { tapRequests } from "../../mock/tap.ts";

/** What the page's Content Security Policy lets a capture do. */
export interface CapturePolicy {
  dataImages: boolean;
  mayFetch(url: string): boolean;
}

const HEADERS = ["content-security-policy", "content-security-policy-report-only"];
const READ_TIMEOUT_MS = 3_000;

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

let headerPolicies: string[] | undefined;

// A script cannot see its own page's headers, and finding out by trying would be reported as a violation.
async function readHeaders(): Promise<string[]> {
  const [navigation] = performance.getEntriesByType("navigation");
  const response = await tapRequests().fetch(navigation?.name ?? location.href, {
    cache: "force-cache",
    redirect: "manual",
    headers: { accept: "text/html" },
    signal: AbortSignal.timeout(READ_TIMEOUT_MS),
  });
  response.body?.cancel();
  headerPolicies = HEADERS.map((name) => response.headers.get(name) ?? "");
  return headerPolicies;
}

export async function readPolicy(): Promise<CapturePolicy> {
  const tags = document.querySelectorAll<HTMLMetaElement>('meta[http-equiv="content-security-policy" i]');
  const inPage = [...tags].map(({ content }) => content);
  const { dataImages, mayFetch } = parsePolicy(inPage, origin);
  const worthAsking = dataImages && location.protocol.startsWith("http") && mayFetch(location.href);
  const inHeaders = headerPolicies ?? (worthAsking ? await readHeaders().catch(() => []) : []);
  return parsePolicy([...inPage, ...inHeaders], origin);
}
