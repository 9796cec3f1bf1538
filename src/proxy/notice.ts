import type { IncomingMessage, ServerResponse } from "node:http";
import { escapeAttribute as escapeHtml } from "../tagger/escape.ts";
import { isNavigation } from "./request.ts";

interface Notice {
  title: string;
  detail: string;
  /** Whether the notice reloads each second, so that the real page appears once the site is up. */
  retries?: boolean;
}

const STYLE = `
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
  main { max-width: 34rem; margin: 24vh auto 0; padding: 0 1.5rem; overflow-wrap: anywhere }
  h1 { font-size: 1.4rem; line-height: 1.3 }`;

/** An answer of the proxy's own: a page for a person, one line for anything else. */
export function sendNotice(request: IncomingMessage, response: ServerResponse, status: number, notice: Notice): void {
  const { title, detail, retries } = notice;
  const asPage = isNavigation(request);
  response.writeHead(status, {
    "content-type": `text/${asPage ? "html" : "plain"}; charset=utf-8`,
    "cache-control": "no-store",
  });
  if (!asPage) {
    response.end(`${title}. ${detail}\n`);
    return;
  }
  response.end(`<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
${retries ? '<meta http-equiv="refresh" content="1">' : ""}
<title>${escapeHtml(title)}</title>
<style>${STYLE}</style>
<main><h1>${escapeHtml(title)}</h1><p>${escapeHtml(detail)}</p></main>
`);
}
