import type { CapturePolicy } from "./capture-policy.ts";
import { loadExtras } from "./load-extras.ts";

/** The browser empties a `nonce` attribute only on a page whose headers set a policy, and does so silently. */
function hasHeaderPolicy(): boolean {
  const probe = document.createElement("meta");
  probe.setAttribute("nonce", "probe");
  document.documentElement.appendChild(probe).remove();
  return !probe.getAttribute("nonce");
}

export async function readPolicy(): Promise<CapturePolicy> {
  const tags = document.querySelectorAll<HTMLMetaElement>('meta[http-equiv="content-security-policy" i]');
  const inTags = [...tags].map(({ content }) => content);
  const inHeaders = hasHeaderPolicy();
  if (!inHeaders && !inTags.length) return { dataImages: true, mayFetch: () => true };
  const extras = await loadExtras();
  // A policy that cannot be read is taken to forbid all requests. Drawing is still worth a try.
  return extras ? extras.pagePolicy(inTags, inHeaders) : { dataImages: true, mayFetch: () => false };
}
