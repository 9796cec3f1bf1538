import { setTimeout as sleep } from "node:timers/promises";

/** Longer than the overlay's first pause before it tries again. */
const RETRY_MS = 600;
/** How long an answer may take to lead to the next write. */
const FOLLOW_UP_MS = 80;

export const FAULTS = ["503", "429", "502", "lost", "late request", "late answer"];

/**
 * Stands between the overlay and the route. Each fault that is `planned` strikes the next write to its path. A late
 * one waits for `release`, so that the monkey decides what happens meanwhile.
 */
export function faultyNetwork(site) {
  let waiting = [];
  let underWay = 0;
  let quietAtMs = 0;
  const network = {
    planned: [],
    chunkDelayMs: 0,
    /** While this is a promise, no chunk loads. */
    chunkGate: undefined,
    isHolding: () => waiting.length > 0,
    isQuiet: () => underWay === waiting.length && Date.now() > quietAtMs,
    /** The newest goes first, so that an older request arrives after it. */
    release() {
      for (const resume of waiting.toReversed()) resume();
      waiting = [];
    },
  };
  const held = () => new Promise((resume) => waiting.push(resume));

  async function chunk(request) {
    await network.chunkGate;
    await sleep(network.chunkDelayMs);
    const { body, status, headers } = await site.route(request);
    return new Response(body, { status, headers: { ...Object.fromEntries(headers), "cache-control": "no-store" } });
  }

  async function write(request, fault) {
    const { url, method, headers } = request;
    // The copy arrives even if its page has gone by then.
    const copy = new Request(url, { method, headers, body: await request.arrayBuffer() });
    if (Number(fault)) return new Response("No", { status: Number(fault) });
    if (fault === "late request") await held();
    const response = await site.route(copy);
    if (fault === "late answer") await held();
    return fault === "lost" ? new Response("No", { status: 504 }) : response;
  }

  site.fault = async (request) => {
    const { pathname } = new URL(request.url);
    if (pathname.endsWith(".js") && !pathname.endsWith("/overlay.js")) return chunk(request);
    if (request.method === "GET") return undefined;
    const at = network.planned.findIndex(({ path }) => pathname.includes(path));
    const fault = at < 0 ? undefined : network.planned.splice(at, 1)[0].fault;
    underWay++;
    try {
      const response = await write(request, fault);
      quietAtMs = Math.max(quietAtMs, Date.now() + (response.ok ? FOLLOW_UP_MS : RETRY_MS));
      return response;
    } finally {
      underWay--;
    }
  };
  return network;
}
