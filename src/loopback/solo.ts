import { randomBytes, timingSafeEqual } from "node:crypto";
import { createServer, type Server } from "node:http";
import type { Context } from "hono";
import type { OpenProject } from "../project/open-project.ts";
import { MapleError } from "../review/error.ts";
import { createRoute } from "../route/core.ts";
import { refuse } from "../route/errors.ts";
import { type Arrival, arrivalOf } from "./arrival.ts";
import { refuseOtherHost } from "./host-guard.ts";
import { listen } from "./listen.ts";
import { toNodeListener } from "./node-listener.ts";
import { localVisit } from "./route.ts";
import { isSentFromThisMachine } from "./this-machine.ts";

/** For whoever is given the link. */
export const SOLO_BROWSERS =
  "Use Chrome, Edge or Firefox, and allow local network access if it asks. Safari does not let an https page reach this machine.";

/** The route on loopback, for one preview's origin. */
export interface Bridge {
  server: Server;
  url: string;
  token: string;
}

function checkPairing(c: Context, origin: string, token: string): void {
  const given = Buffer.from(c.req.header("x-maple-solo") ?? "");
  const wanted = Buffer.from(token);
  if (given.length !== wanted.length || !timingSafeEqual(given, wanted)) {
    throw new MapleError("solo_token", {
      kind: "unauthenticated",
      problem: "This page is not paired with the Maple that is running on this machine.",
      fix: "Open the newest link from `maple solo` or your agent.",
    });
  }
  if (c.req.header("origin") !== origin) {
    throw new MapleError("other_origin", {
      kind: "forbidden",
      problem: "This request does not have the Origin of the paired preview, so it was refused.",
      fix: "Run `maple solo` with this preview's address.",
    });
  }
}

/** Whoever has the link comments as the developer, so it must be of no use through a tunnel. */
function refuseForwarded(arrival: Arrival): Response | undefined {
  if (isSentFromThisMachine(arrival)) return undefined;
  return refuse(403, {
    error: "other_machine",
    reason: "Solo works only on the machine that runs it, so this request was refused. Open the link there.",
  });
}

async function startBridge(project: OpenProject, origin: string): Promise<Bridge> {
  const token = randomBytes(32).toString("base64url");
  const route = createRoute({
    allowsOrigin: (caller) => caller === origin,
    admit(c) {
      checkPairing(c, origin, token);
      return localVisit(project, { servesWorkingTree: false });
    },
  });
  const server = createServer((incoming, response) => {
    const refusal = refuseOtherHost(incoming.headers.host) ?? refuseForwarded(arrivalOf(incoming));
    toNodeListener(async (request) => refusal ?? route(request))(incoming, response);
  });
  const port = await listen(server, 0);
  // An MCP server ends with its agent; `maple solo` holds the bridge open itself.
  server.unref();
  return { server, url: `http://127.0.0.1:${port}`, token };
}

function parsePreview(previewUrl: string): URL {
  const url = URL.canParse(previewUrl) ? new URL(previewUrl) : undefined;
  if (url && ["http:", "https:"].includes(url.protocol)) return url;
  throw new MapleError("bad_url", {
    kind: "invalid",
    problem: "The preview's address is not an http(s) address.",
    fix: "Give the whole address, beginning with https://.",
  });
}

const bridges = new Map<string, Promise<Bridge>>();

/** Pairs a deployed preview with the file store. Whoever opens `link` in a browser on this machine can comment. */
export async function startSolo(project: OpenProject, previewUrl: string): Promise<{ link: string; bridge: Bridge }> {
  if (!project.store.isOnThisMachine) {
    throw new MapleError("solo_needs_files", {
      kind: "invalid",
      problem: "Solo keeps comments on this machine, but this Maple reads another store and would never see them.",
      fix: "Set MAPLE_STORE=file and start it again.",
    });
  }
  const link = parsePreview(previewUrl);
  const starting = bridges.get(link.origin) ?? startBridge(project, link.origin);
  bridges.set(link.origin, starting);
  starting.catch(() => bridges.delete(link.origin));
  const bridge = await starting;

  // The page's own fragment may be its route. What an earlier solo link added to it is taken out.
  const own = link.hash.replace(/[#&]maple-(solo|bridge)=[^&]*/g, "").replace(/^[#&]/, "");
  link.hash = `${own && `${own}&`}maple-solo=${bridge.token}&maple-bridge=${encodeURIComponent(bridge.url)}`;
  return { link: link.href, bridge };
}
