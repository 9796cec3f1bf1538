import { readFile } from "node:fs/promises";
import * as z from "zod/mini";
import { type BrowserState, databaseSchema, itemSchema } from "../review/browser-state.ts";
import { MapleError } from "../review/error.ts";
import { check } from "../review/parse.ts";

/** The end of the year 9999, past which Playwright takes no date. */
const MAX_EXPIRES = 253_402_300_799;
const MAX_COOKIE_BYTES = 4_096;

const textWhere = (isValid: (text: string) => boolean, problem: string) => z.string().check(z.refine(isValid, problem));

const cookieSchema = z
  .object({
    name: textWhere((name) => !/[\p{Cc};=]|^\s|\s$/u.test(name), "has a character that no cookie's name may have"),
    value: textWhere((value) => !/[\p{Cc};]|^\s|\s$/u.test(value), "has a character that no cookie may have"),
    domain: z.string(),
    path: z.optional(textWhere((path) => path.startsWith("/"), "must begin with /")),
    expires: z.optional(
      z
        .number()
        .check(z.refine((at) => at === -1 || (at >= 0 && at <= MAX_EXPIRES), "must be -1, or seconds since 1970")),
    ),
    httpOnly: z.optional(z.boolean()),
    secure: z.optional(z.boolean()),
    sameSite: z.optional(z.enum(["Strict", "Lax", "None"])),
  })
  .check(
    z.refine(({ name, value }) => Buffer.byteLength(name + value) <= MAX_COOKIE_BYTES, "is too large for a cookie"),
  );

const stateSchema = z.object({
  cookies: z.optional(z.array(cookieSchema)),
  origins: z.optional(
    z.array(
      z.object({
        origin: textWhere(URL.canParse, "must be an address, such as http://localhost:5173"),
        localStorage: z.array(itemSchema),
        indexedDB: z.optional(z.array(databaseSchema)),
      }),
    ),
  ),
});

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: "there is no such file (ENOENT)",
  EISDIR: "it is a folder, not a file",
  EACCES: "this user may not read it (EACCES)",
};

/** `why` never quotes the file, which holds sessions. */
export function badStorageState(path: string, why: string): MapleError {
  return new MapleError("bad_storage_state", {
    problem: `MAPLE_STORAGE_STATE names ${path}, which cannot be used: ${why}.`,
    // Our own playwright-core is no use here: pnpm links no bin of a dependency's dependency.
    fix: "Save one with `npx playwright open --channel=chrome --save-storage=<file> <address>`.",
  });
}

async function readJson(path: string): Promise<unknown> {
  const bytes = await readFile(path).catch(({ code }) => {
    throw badStorageState(path, FILE_PROBLEMS[code] ?? `it cannot be read (${code})`);
  });
  // JSON has no zero bytes in UTF-8, and one in nearly every character in UTF-16.
  if (bytes.subarray(0, 4).includes(0)) {
    throw badStorageState(path, "it is in UTF-16, as `>` in Windows PowerShell writes, and must be in UTF-8");
  }
  // TextDecoder drops the byte order mark that some Windows editors write, which JSON.parse would refuse.
  const text = new TextDecoder().decode(bytes);
  if (!text.trim()) throw badStorageState(path, "it is empty");
  try {
    return JSON.parse(text);
  } catch {
    throw badStorageState(path, "it is not a storage state, since it is not JSON");
  }
}

async function readState(path: string) {
  const json = await readJson(path);
  if (Array.isArray(json)) {
    throw badStorageState(
      path,
      "it is a list, as a cookie exporter writes, and not an object with cookies and origins",
    );
  }
  const state = check(stateSchema, json);
  if (!state.ok) throw badStorageState(path, state.problem);
  if (!state.value.cookies && !state.value.origins) throw badStorageState(path, "it has neither cookies nor origins");
  return stateSchema.parse(json);
}

/** The part of a Playwright storage state that belongs to one origin. */
export async function storageStateFor(path: string, origin: string): Promise<BrowserState> {
  const { cookies = [], origins = [] } = await readState(path);
  const { hostname } = new URL(origin);
  const covers = (domain: string) => (domain.startsWith(".") ? `.${hostname}`.endsWith(domain) : domain === hostname);
  const stored = origins.find((each) => new URL(each.origin).origin === origin);
  return {
    cookie: cookies
      .filter(({ domain }) => covers(domain))
      .map(({ domain, path = "/", ...cookie }) => ({ ...cookie, path })),
    localStorage: stored?.localStorage ?? [],
    sessionStorage: [],
    indexedDB: stored?.indexedDB ?? [],
  };
}
