import * as z from "zod/mini";

/** For how long a login is kept: an afternoon's review, and not the next day's. */
export const KEPT_HOURS = 4;

const text = z.optional(z.string());
const keyPath = { keyPath: text, keyPathArray: z.optional(z.array(z.string())) };

export const itemSchema = z.object({ name: z.string(), value: z.string() });

/** An IndexedDB database, in the form that Playwright saves and restores. */
export const databaseSchema = z.object({
  name: z.string(),
  version: z.int().check(z.minimum(1)),
  stores: z.array(
    z.object({
      name: z.string(),
      autoIncrement: z.boolean(),
      ...keyPath,
      indexes: z.array(z.object({ name: z.string(), multiEntry: z.boolean(), unique: z.boolean(), ...keyPath })),
      records: z.array(z.record(z.string(), z.unknown())),
    }),
  ),
});

const cookieSchema = z.extend(itemSchema, {
  path: z.string(),
  /** Seconds since 1970, or -1 for the session. */
  expires: z.optional(z.number()),
  httpOnly: z.optional(z.boolean()),
  secure: z.optional(z.boolean()),
  sameSite: z.optional(z.enum(["Strict", "Lax", "None"])),
});

export const browserStateSchema = z.object({
  cookie: z.array(cookieSchema),
  localStorage: z.array(itemSchema),
  sessionStorage: z.array(itemSchema),
  indexedDB: z.array(databaseSchema),
});

/** All that a browser keeps for one origin. It holds logins, so it is never part of a comment or of an answer. */
export type BrowserState = z.infer<typeof browserStateSchema>;
export type StoredCookie = z.infer<typeof cookieSchema>;
export type StoredDatabase = z.infer<typeof databaseSchema>;
