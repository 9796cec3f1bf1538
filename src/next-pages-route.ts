import type { IncomingMessage, ServerResponse } from "node:http";
import { toNodeListener } from "./loopback/node-listener.ts";
import { handler } from "./preview-route.ts";

/** The route of a deployed preview, as an API route of Next.js's Pages Router. That route must not parse bodies. */
export const listener: (request: IncomingMessage, response: ServerResponse) => Promise<void> = toNodeListener(handler);
