import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { randomSeed } from "../../review/seed.ts";
import type { Entries, Registry, StoredCredential } from "../storage/registry.ts";

export type CredentialKind = "owner" | "invitation" | "token" | "session" | "pass";

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

/** The kind and id stand in the secret, so that it is found with one look-up and recognised in a leak. */
const SECRET = /^maple_(owner|invitation|token|session|pass)_([0-9a-f]{12})[\w-]{43}$/;

// 256 random bits cannot be guessed, so a slow hash would add nothing.
const hashOf = (secret: string) => createHash("sha256").update(secret).digest("hex");

export const fromNow = (ms: number) => new Date(Date.now() + ms).toISOString();

export function isLive({ expiresAt }: { expiresAt?: string | undefined }): boolean {
  return expiresAt === undefined || Date.parse(expiresAt) > Date.now();
}

/** A new secret, and what to store for it. */
export function mint(kind: CredentialKind): { secret: string; credential: StoredCredential } {
  const id = randomSeed();
  const secret = `maple_${kind}_${id}${randomBytes(32).toString("base64url")}`;
  return { secret, credential: { id, hash: hashOf(secret), createdAt: fromNow(0) } };
}

/** Stores a credential, and gives the secret, which can never be had again. */
export async function issue<K extends CredentialKind>(
  registry: Registry,
  kind: K,
  details: Omit<Entries[K], "id" | "hash" | "createdAt">,
): Promise<{ id: string; secret: string }> {
  const { secret, credential } = mint(kind);
  await registry.put(kind, { ...credential, ...details } as Entries[K]);
  return { id: credential.id, secret };
}

/** A credential that has neither expired nor been revoked. */
export async function findLive<K extends CredentialKind>(registry: Registry, kind: K, id: string) {
  const credential = await registry.get(kind, id);
  return credential && isLive(credential) ? credential : undefined;
}

/** The live credential of this kind that a secret is for. */
export async function verify<K extends CredentialKind>(
  registry: Registry,
  kind: K,
  secret: string | undefined = "",
): Promise<Entries[K] | undefined> {
  const [, named, id] = SECRET.exec(secret) ?? [];
  const credential = named === kind && id ? await findLive(registry, kind, id) : undefined;
  return credential && timingSafeEqual(Buffer.from(credential.hash), Buffer.from(hashOf(secret)))
    ? credential
    : undefined;
}

const EXPIRING = [
  "owner",
  "invitation",
  "session",
  "pass",
  "wayback",
  "memory",
  "pull",
  "branch",
  "carried",
  "check",
] as const;

export async function sweepExpired(registry: Registry): Promise<void> {
  for (const kind of EXPIRING) {
    for (const entry of await registry.list(kind)) if (!isLive(entry)) await registry.remove(kind, entry.id);
  }
}
