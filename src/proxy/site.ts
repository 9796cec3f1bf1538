import http, { type ClientRequest, type IncomingMessage, type OutgoingHttpHeaders } from "node:http";
import https from "node:https";
import type { Duplex } from "node:stream";
import { urlToHttpOptions } from "node:url";
import { isLoopbackHost } from "../review/hosts.ts";
import { movedTo, toProxyAddress } from "./addresses.ts";
import { headersForBrowser, headersForSite, MAX_HEADER_BYTES } from "./headers.ts";
import { takeIntegrity, withIntegrity } from "./integrity.ts";
import { sendNotice } from "./notice.ts";
import { relay } from "./page.ts";
import { ownOrigin } from "./request.ts";
import type { ReviewedContent } from "./server.ts";
import type { UnhashedSheets } from "./style-sheet.ts";

/** OpenSSL has dozens of codes for a certificate that is not trusted, such as `UNABLE_TO_VERIFY_LEAF_SIGNATURE`. */
const CERTIFICATE_CODE_WORDS = ["CERT", "SIGNATURE", "ISSUER"];

function cureFor(site: URL, code: string): string {
  if (CERTIFICATE_CODE_WORDS.some((word) => code.includes(word))) {
    return "If you trust its certificate, name the file of its authority in NODE_EXTRA_CA_CERTS and start maple review again.";
  }
  return `${isLoopbackHost(site.hostname) ? "Start it" : "Check the address"}: this page tries again by itself.`;
}

function whyDown(site: URL, { code = "", message }: NodeJS.ErrnoException) {
  const problem =
    code === "ECONNREFUSED" ? "The site is not running" : `The site is not answering (${message || code})`;
  return { title: `Maple cannot reach ${site.origin}`, detail: `${problem}. ${cureFor(site, code)}`, retries: true };
}

function statusLines({ statusCode, statusMessage }: IncomingMessage, headers: OutgoingHttpHeaders): string {
  const lines = Object.entries(headers).flatMap(([name, values]) =>
    [values].flat().map((value) => `${name}: ${value}`),
  );
  return [`HTTP/1.1 ${statusCode} ${statusMessage}`, ...lines, "", ""].join("\r\n");
}

function leadsToProxy(location: string, request: IncomingMessage): boolean {
  const own = new URL(ownOrigin(request));
  return URL.canParse(location, own) && new URL(location, own).origin === own.origin;
}

/** A running site, passed through. */
export function siteContent(address: URL): ReviewedContent {
  let site = address;
  const unhashed: UnhashedSheets = new Set();
  const { auth } = urlToHttpOptions(address);

  function ask(request: IncomingMessage, more: OutgoingHttpHeaders = {}): ClientRequest {
    const { hostname, port } = urlToHttpOptions(site);
    return (site.protocol === "https:" ? https : http).request({
      // Browsers take every name under .localhost for loopback, and not every resolver does.
      hostname: hostname?.endsWith(".localhost") ? "localhost" : hostname,
      port,
      auth,
      method: request.method,
      path: takeIntegrity(request.url ?? "/").path,
      // The site may close an idle connection just as it is used again. Only a plain GET is safe to repeat then, so
      // every other request gets a new connection.
      agent: request.method === "GET" && !more.upgrade ? undefined : false,
      headers: { ...headersForSite(request, site), ...more },
      maxHeaderSize: MAX_HEADER_BYTES,
      // A dev server signs its own certificate, and traffic on loopback cannot be intercepted from the network.
      rejectUnauthorized: !isLoopbackHost(site.hostname),
    });
  }

  const serve: ReviewedContent["serve"] = (request, response) => {
    const asked = ask(request);
    const { path, integrity } = takeIntegrity(request.url ?? "/");
    const toProxy = (link: string) => toProxyAddress(link, site, ownOrigin(request));
    response.on("close", () => {
      if (!response.writableFinished) asked.destroy();
    });
    asked.on("response", (body) => {
      site = movedTo(site, path, body.headers.location) ?? site;
      const headers = headersForBrowser(body.headers, toProxy);
      if (integrity && headers.location && leadsToProxy(headers.location, request)) {
        headers.location = withIntegrity(headers.location, integrity);
      }
      const answer = { status: body.statusCode ?? 502, headers, body };
      relay(request, response, answer, { toProxy, unhashed, integrity }).catch(() => response.destroy());
    });
    asked.on("error", (error) => {
      if (response.headersSent || response.destroyed) return;
      if (asked.reusedSocket) serve(request, response);
      else sendNotice(request, response, 502, whyDown(site, error));
    });
    request.pipe(asked);
  };

  function upgrade(request: IncomingMessage, browser: Duplex, early: Buffer) {
    const asked = ask(request, { connection: "Upgrade", upgrade: request.headers.upgrade });
    const forBrowser = ({ headers }: IncomingMessage) => headersForBrowser(headers, (link) => link);
    browser.on("close", () => asked.destroy());
    asked.on("error", () => browser.end("HTTP/1.1 502 Bad Gateway\r\nconnection: close\r\n\r\n"));
    asked.on("response", (refusal) => {
      browser.write(statusLines(refusal, { ...forBrowser(refusal), connection: "close" }), "latin1");
      refusal.on("error", () => browser.destroy()).pipe(browser);
    });
    asked.on("upgrade", (accepted, socket, head) => {
      const headers = { ...forBrowser(accepted), connection: "Upgrade", upgrade: accepted.headers.upgrade };
      browser.write(statusLines(accepted, headers), "latin1");
      browser.write(head);
      socket.setNoDelay().write(early);
      socket.on("error", () => browser.destroy());
      browser.on("close", () => socket.destroy());
      socket.pipe(browser).pipe(socket);
    });
    asked.end();
  }

  return { serve, upgrade };
}
