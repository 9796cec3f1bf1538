import { MapleError } from "../../review/error.ts";
import { errorResponse } from "../../route/errors.ts";
import { PREFLIGHT } from "../../route/guard.ts";

/** Anything else may not be safe to paste into a shell. */
const PLAIN_NAME = /^[a-z0-9][a-z0-9-]{0,62}$/;
const PLAIN_ORIGIN = /^https?:\/\/[\w.:[\]-]{1,260}$/;

/** The page that offers an owner to add an origin to a project. */
export const addOriginPath = (origin: string) => `/projects?${new URLSearchParams({ origin })}`;

export function addOriginCommand(origin: string, project = ""): string {
  const name = PLAIN_NAME.test(project) ? project : "<name>";
  return `maple serve project add ${name} --origin ${PLAIN_ORIGIN.test(origin) ? origin : "<origin>"}`;
}

/** `project` is only repeated, so this tells nobody whether it exists. */
export function unlistedOrigin(server: string, origin: string, project?: string): MapleError {
  if (!PLAIN_ORIGIN.test(origin)) {
    return new MapleError("other_origin", {
      kind: "forbidden",
      problem: "This page has no web origin, as when it is opened from a file or in a sandbox, so it was refused.",
      fix: "Open it at an http or https address that its project lists.",
    });
  }
  return new MapleError("other_origin", {
    kind: "forbidden",
    problem: "This page's origin is not listed for its project.",
    // A plain origin needs no escaping in a query, and people have to read this one.
    fix: `An owner can add it at ${server}/projects?origin=${origin} or run: ${addOriginCommand(origin, project)}`,
  });
}

/** A browser hides an answer without CORS headers, and the overlay could only say that it has reached nobody. */
export function readableRefusal({ method }: Request, origin: string, error: MapleError): Response {
  const response =
    method === "OPTIONS" ? new Response(null, { status: 204, headers: PREFLIGHT }) : errorResponse(error);
  response.headers.set("access-control-allow-origin", origin);
  response.headers.set("vary", "origin");
  return response;
}
