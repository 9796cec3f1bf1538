import type { Context } from "hono";
import { MAX_REQUEST_BYTES } from "../review/limits.ts";
import { readJson } from "../route/body.ts";
import type { PageNames } from "./access/doubts.ts";

export const namesIn = (c: Context): PageNames => ({
  project: c.req.query("project") || undefined,
  branch: c.req.query("branch") || undefined,
});

/** A new comment or approval may name its branch in its body. The route refuses a bad body by itself. */
export async function branchInBody(request: Request): Promise<string | undefined> {
  const bytes = Number(request.headers.get("content-length"));
  if (request.method !== "POST" || !(bytes > 0 && bytes <= MAX_REQUEST_BYTES)) return undefined;
  if (!request.headers.get("content-type")?.includes("json")) return undefined;
  const body = (await readJson(request.clone()).catch(() => undefined)) as { branch?: unknown } | null | undefined;
  return typeof body?.branch === "string" && body.branch ? body.branch : undefined;
}
