import { MapleError } from "../review/error.ts";
import { type Env, variable } from "./variables.ts";

/** `MAPLE_PREVIEW_HEADER`, as headers to add to a request. It is a secret, so no message repeats it. */
export function readPreviewHeader(env: Env): Record<string, string> {
  const header = variable(env, "MAPLE_PREVIEW_HEADER");
  if (!header) return {};
  const [, name, value] = /^([\w-]+) *: *([\x20-\x7e]+)$/.exec(header) ?? [];
  if (name && value) return { [name.toLowerCase()]: value };
  throw new MapleError("bad_preview_header", {
    problem: "MAPLE_PREVIEW_HEADER is not one HTTP header.",
    fix: "Give it as `name: value`, on one line.",
  });
}
