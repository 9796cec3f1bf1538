import { readFile } from "node:fs/promises";
import type { BrowserContextOptions } from "playwright-core";
import * as z from "zod/mini";
import { MapleError } from "../review/error.ts";

const stateSchema = z.object({
  cookies: z._default(z.array(z.looseObject({ name: z.string(), value: z.string(), domain: z.string() })), []),
  origins: z._default(z.array(z.looseObject({ origin: z.string() })), []),
});

async function readState(path: string) {
  try {
    // TextDecoder drops the byte order mark that some Windows editors write, which JSON.parse would refuse.
    return stateSchema.parse(JSON.parse(new TextDecoder().decode(await readFile(path))));
  } catch (cause) {
    // The parser's message would quote the file, which holds sessions.
    const why = (cause as NodeJS.ErrnoException).code ?? "it is not a storage state in UTF-8 JSON";
    throw new MapleError("bad_storage_state", {
      problem: `MAPLE_STORAGE_STATE names ${path}, which cannot be read: ${why}.`,
      // Our own playwright-core is no use here: pnpm links no bin of a dependency's dependency.
      fix: "Save one with `npx playwright open --channel=chrome --save-storage=<file> <address>`.",
    });
  }
}

/** The part of a Playwright storage state that belongs to one origin, its cookies tied to that very host. */
export async function storageStateFor(path: string, origin: string): Promise<BrowserContextOptions["storageState"]> {
  const { cookies, origins } = await readState(path);
  const { hostname } = new URL(origin);
  const covers = (domain: string) => (domain.startsWith(".") ? `.${hostname}`.endsWith(domain) : domain === hostname);
  return {
    cookies: cookies
      .filter(({ domain }) => covers(domain))
      .map((cookie) => ({ path: "/", ...cookie, domain: hostname })),
    origins: origins.filter((each) => each.origin === origin),
  } as BrowserContextOptions["storageState"];
}
