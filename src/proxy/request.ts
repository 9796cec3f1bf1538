import type { IncomingMessage } from "node:http";

const PAGE_DESTINATIONS = ["document", "frame", "iframe"];

/** The proxy's origin, by the host name that the browser used. */
export const ownOrigin = (request: IncomingMessage) => `http://${request.headers.host}`;

/** Browsers say what a request is for. Any other client is taken to want the page. */
export const isNavigation = ({ headers }: IncomingMessage) =>
  PAGE_DESTINATIONS.includes(headers["sec-fetch-dest"] ?? "document");
