import type { CapturePolicy } from "../capture-policy.ts";
import { headerPolicies } from "./header-policies.ts";

const HOST_SOURCE = /^(?:(?<scheme>[a-z]+):\/\/)?(?<host>[\w.*-]+)(?::(?<port>\d+|\*))?(?<path>\/.*)?$/;

/** The sources of each policy that speaks about this directive. */
function sourcesFor(policies: string[], directive: string): string[][] {
  return policies.flatMap((policy) => {
    const directives = policy.split(";").map((text) => text.trim().split(/\s+/));
    const named = (wanted: string) => directives.find(([name]) => name?.toLowerCase() === wanted);
    const found = named(directive) ?? named("default-src");
    // Only a path's case matters.
    const lowered = (source: string) => source.replace(/^(.*?\/\/)?[^/]*/, (start) => start.toLowerCase());
    return found ? [found.slice(1).map(lowered)] : [];
  });
}

/** In doubt it forbids: a browser also lets `http:` stand for `https:`. */
function allows(source: string, url: URL, pageOrigin: string): boolean {
  if (source === url.protocol) return true;
  if (!url.protocol.startsWith("http")) return false;
  if (source === "*") return true;
  if (source === "'self'") return url.origin === pageOrigin;
  const { scheme = pageOrigin.split(":")[0], host, port = "", path = "/" } = HOST_SOURCE.exec(source)?.groups ?? {};
  if (!host || `${scheme}:` !== url.protocol || (port !== "*" && port !== url.port)) return false;
  const isHost = host.startsWith("*") ? url.hostname.endsWith(host.slice(1)) : url.hostname === host;
  return isHost && (path.endsWith("/") ? url.pathname.startsWith(path) : url.pathname === path);
}

export function parsePolicy(texts: string[], pageOrigin: string): CapturePolicy {
  const policies = texts.flatMap((text) => text.split(","));
  return {
    dataImages: sourcesFor(policies, "img-src").every((sources) => sources.includes("data:")),
    mayFetch: (url) =>
      sourcesFor(policies, "connect-src").every((sources) =>
        sources.some((source) => allows(source, new URL(url), pageOrigin)),
      ),
  };
}

/** The policies of the page's `<meta>` tags, together with those of its headers if it has any there. */
export async function pagePolicy(inTags: string[], inHeaders: boolean): Promise<CapturePolicy> {
  const inPage = parsePolicy(inTags, origin);
  if (!inPage.dataImages || !inHeaders) return inPage;
  return parsePolicy([...inTags, ...(await headerPolicies(inPage.mayFetch(location.href)))], origin);
}
