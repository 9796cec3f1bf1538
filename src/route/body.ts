import { concatUint8Arrays } from "uint8array-extras";
import type * as z from "zod/mini";
import { MapleError } from "../review/error.ts";
import { MAX_JSON_DEPTH, MAX_REQUEST_BYTES } from "../review/limits.ts";
import { check } from "../review/parse.ts";

export function mediaTypeOf(request: Request): string | undefined {
  return request.headers.get("content-type")?.split(";")[0]?.trim().toLowerCase();
}

export function notJson(): MapleError {
  return new MapleError("not_json", {
    kind: "unsupported",
    problem: "The request is not JSON, so nothing was saved.",
    fix: "Send it with content-type: application/json.",
  });
}

export function invalid(problem: string): MapleError {
  return new MapleError("invalid_request", {
    kind: "invalid",
    problem: `Nothing was saved: ${problem}.`,
    fix: "Correct the request, then send it again.",
  });
}

/** The request's body. It stops reading at the limit, whatever length was declared. */
export async function readBytes(request: Request, maxBytes: number, what: string): Promise<Uint8Array<ArrayBuffer>> {
  const tooLarge = () =>
    new MapleError("request_too_large", {
      kind: "too_large",
      problem: `The ${what} is over the limit of ${maxBytes / 1024 / 1024} MiB, so it was not saved.`,
      fix: "Send a smaller one.",
    });
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  // Not cancelled at the limit: that would close the connection before the answer.
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return concatUint8Arrays(chunks, size);
}

function deeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((child) => deeperThan(depth - 1, child));
}

export async function readJson(request: Request): Promise<unknown> {
  if (mediaTypeOf(request) !== "application/json") throw notJson();
  const bytes = await readBytes(request, MAX_REQUEST_BYTES, "request");
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw invalid("the body is not valid JSON in UTF-8");
  }
  if (deeperThan(MAX_JSON_DEPTH, value)) throw invalid(`the JSON is nested past the limit of ${MAX_JSON_DEPTH} levels`);
  return value;
}

export function parse<Schema extends z.ZodMiniType>(schema: Schema, value: unknown): z.infer<Schema> {
  const parsed = check(schema, value);
  if (!parsed.ok) throw invalid(parsed.problem);
  return parsed.value;
}
