import * as z from "zod/mini";
import { MapleError } from "../../review/error.ts";
import { check } from "../../review/parse.ts";
import type { Entries, Kind } from "./registry.ts";

const text = z.string();
const credential = { hash: text.check(z.regex(/^[0-9a-f]{64}$/)), createdAt: text, expiresAt: z.optional(text) };
const audience = { project: text, events: z.array(text), since: text };
const objects = z.array(z.object({}));

/** What the code that goes through all entries of a kind relies on, so that a damaged one cannot break the rest. */
const SHAPES: Partial<Record<Kind, z.ZodMiniType>> = {
  project: z.object({ origins: z.array(text), repository: z.optional(text), quotaMb: z.optional(z.number()) }),
  owner: z.object(credential),
  invitation: z.object({ ...credential, project: text, branch: z.optional(text), expiresAt: text }),
  token: z.object({ ...credential, project: text, name: text }),
  session: z.object({ ...credential, invitations: z.array(text) }),
  pass: z.object({ ...credential, session: text, project: text, origin: text }),
  job: z.object({ project: text, subject: z.object({}) }),
  branch: z.object({ pulls: z.array(z.object({ number: z.number() })) }),
  carried: z.object({ numbers: z.array(z.number()) }),
  destination: z.object({ ...audience, url: text }),
  subscription: z.object({ ...audience, address: text, session: text }),
  delivery: z.object({ project: text, recipient: text, happenings: objects, more: z.object({}) }),
  told: z.object({ horizonMs: z.number(), branches: objects, outgoing: objects }),
  redated: z.object({ project: text, keys: z.array(text) }),
  confirmation: z.object({ counts: z.array(text) }),
  tally: z.object({ bytes: z.number() }),
};

/** Is told of each damaged entry that a registry passes over. */
export type OnDamage = (error: MapleError) => void;

export function damagedEntry(kind: Kind, place: string, why: string): MapleError {
  return new MapleError(kind === "project" ? "project_damaged" : "registry_damaged", {
    problem: `${place} cannot be read (${why}). It was left as it is.`,
    fix: "Check that this user may read it, and that it is JSON in UTF-8; or remove it and add it again with `maple serve`.",
  });
}

/** `place` says where the text is from, for whoever has to repair it. */
export function parseEntry<K extends Kind>(kind: K, id: string, json: string, place: string): Entries[K] {
  let entry: Entries[K] | null;
  try {
    entry = JSON.parse(json);
  } catch {
    // Not the parser's message, which quotes text that may be a secret.
    throw damagedEntry(kind, place, "it is not valid JSON");
  }
  if (entry?.id !== id) throw damagedEntry(kind, place, `its id is not "${id}"`);
  const shape = SHAPES[kind];
  const checked = shape && check(shape, entry);
  if (checked && !checked.ok) throw damagedEntry(kind, place, checked.problem);
  return entry;
}

/**
 * A damaged entry counts as absent: its holder signs in again, and a note is made again. A project does not, since its
 * gate's jobs would be dropped, and adding it again would overwrite its file. A list passes over either.
 */
export function passOver(error: unknown, onDamage: OnDamage, { inList }: { inList: boolean }): undefined {
  const { code } = error as MapleError;
  if (code !== "registry_damaged" && !(code === "project_damaged" && inList)) throw error;
  onDamage(error as MapleError);
  return undefined;
}
