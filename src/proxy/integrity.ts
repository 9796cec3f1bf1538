import { createHash } from "node:crypto";

/**
 * A style sheet whose addresses are rewritten no longer has the hash that its `<link>` names. So the hash moves from
 * the link into this parameter of the sheet's address, and the proxy checks the site's bytes in the browser's place.
 */
const PARAMETER = "maple-integrity";
const AT_END = new RegExp(`[?&]${PARAMETER}=([\\w-]*)$`);

/** Strongest first, since a browser looks only at the strongest that is named. */
const ALGORITHMS = ["sha512", "sha384", "sha256"];

export function withIntegrity(address: string, integrity: string): string {
  const [, resource = "", fragment] = /^([^#]*)(.*)$/s.exec(address.trim()) ?? [];
  const parameter = `${PARAMETER}=${Buffer.from(integrity).toString("base64url")}`;
  return `${resource}${resource.includes("?") ? "&" : "?"}${parameter}${fragment}`;
}

/** A request's path as the site knows it, and the hashes that the answer must have one of. */
export function takeIntegrity(path: string): { path: string; integrity: string | undefined } {
  const encoded = AT_END.exec(path)?.[1];
  return { path: path.replace(AT_END, ""), integrity: encoded && Buffer.from(encoded, "base64url").toString() };
}

export function hasIntegrity(bytes: Buffer, integrity: string): boolean {
  const named = [...integrity.matchAll(/(?<!\S)(sha\d+)-([\w+/-]+)/gi)];
  const algorithm = ALGORITHMS.find((each) => named.some(([, name]) => name?.toLowerCase() === each));
  if (!algorithm) return true;
  const digest = createHash(algorithm).update(bytes).digest();
  return named.some(([, , hash = ""]) => digest.equals(Buffer.from(hash, "base64")));
}
