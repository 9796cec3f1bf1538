import { oneLine } from "../review/describe.ts";
import { MapleError } from "../review/error.ts";
import type { NamedRead } from "../review/named-read.ts";
import { type Env, variable } from "./variables.ts";

const OPERATION = /^GRAPHQL\s+(\w+)$/i;
const REQUEST =
  /^(?<method>GET|POST|PUT|QUERY|REPORT|PROPFIND|WS)\s+(?:(?:https?|wss?):\/\/(?<host>[^\s/?#]+))?(?<path>\/[^\s?#]*)(?:\?(?<query>[^\s#]+))?$/i;

/** `*` stands for one part of a path, or a piece of one, and `**` for any number of parts. */
function patternOf(glob: string): string {
  const escaped = glob.replace(/[.+?^${}()|[\]\\]/g, "\\$&");
  return escaped.replace(/\*+/g, (stars) => (stars.length > 1 ? ".*" : "[^/]*"));
}

function parseRead(entry: string): NamedRead {
  const operation = OPERATION.exec(entry)?.[1];
  if (operation) return { operation };
  const { method, host = "*", path, query } = REQUEST.exec(entry)?.groups ?? {};
  if (!method || !path) {
    throw new MapleError("bad_replay_reads", {
      problem: `MAPLE_REPLAY_READS holds ${JSON.stringify(oneLine(entry, 80))}, which names no read.`,
      fix: "Ask the developer to write it like `POST /api/search, GET /reports/*/archive, GRAPHQL Orders, WS /live`, and to restart the MCP server.",
    });
  }
  const pattern = `^${patternOf(host.toLowerCase() + path.replace(/\/$/, ""))}/?$`;
  return { method: method.toUpperCase(), pattern, query: [...new URLSearchParams(query)] };
}

/** `MAPLE_REPLAY_READS`. It is a variable, and no argument or file, so that an agent cannot add to it while it works. */
export function replayReads(env: Env): NamedRead[] {
  const entries = variable(env, "MAPLE_REPLAY_READS")?.split(/[,\n]/) ?? [];
  return entries
    .map((entry) => entry.trim())
    .filter(Boolean)
    .map(parseRead);
}
