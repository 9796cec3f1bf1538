const hex = (bytes: Uint8Array) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export function randomSeed(): string {
  return hex(crypto.getRandomValues(new Uint8Array(6)));
}

/** The same parts always give the same seed, which is how a retry finds its first attempt. */
export async function seedFrom(...parts: string[]): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(JSON.stringify(parts)));
  return hex(new Uint8Array(digest, 0, 6));
}
