import { dnsLabel } from "../review/branch-name.ts";
import { MapleError } from "../review/error.ts";
import { type Env, variable } from "./variables.ts";

/** `MAPLE_URL` for one branch. */
export const routeUrlFor = (routeUrl: string, branch: string) => routeUrl.replaceAll("{branch}", dnsLabel(branch));

/** `MAPLE_PREVIEW_HEADER`, which passes a preview's protection, as headers to spread. No message repeats it. */
export function previewHeader(env: Env): Record<string, string> {
  const header = variable(env, "MAPLE_PREVIEW_HEADER");
  if (header === undefined) return {};
  const [, name, value] = /^([\w-]+)\s*:\s*([\x20-\x7e]+)$/.exec(header) ?? [];
  if (name && value) return { [name.toLowerCase()]: value };
  throw new MapleError("bad_preview_header", {
    problem: "MAPLE_PREVIEW_HEADER is not a header.",
    fix: "Write it as `name: value`, on one line.",
  });
}
