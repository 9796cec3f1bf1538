import { isUtf8 } from "node:buffer";
import { readFile, realpath, stat } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { isAbsolute, join, relative, sep } from "node:path";
import { Readable } from "node:stream";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { toNodeListener } from "../loopback/node-listener.ts";
import { isPrivateFile } from "../loopback/private-files.ts";
import { tagHtml } from "../tagger/html.ts";
import { sendNotice } from "./notice.ts";
import { relay } from "./page.ts";
import type { ReviewedContent } from "./server.ts";

/** Whether a path names a dotfile or leaves its folder, since `..` begins with a dot too. */
const isHidden = (path: string) => isAbsolute(path) || path.split(/[\\/]/).some((part) => part.startsWith("."));

/** The real path of a file that may be served. It is judged as asked for, and again with its links followed. */
async function servable(folder: string, path: string): Promise<string | undefined> {
  if (isHidden(path)) return undefined;
  try {
    const file = await realpath(join(folder, path));
    if (isHidden(relative(folder, file)) || isPrivateFile(file)) return undefined;
    return (await stat(file)).isFile() ? file : undefined;
  } catch {
    return undefined;
  }
}

function decoded(pathname: string): string {
  try {
    return decodeURIComponent(pathname);
  } catch {
    return pathname;
  }
}

/** The path without its leading slashes, and the query with its `?`. `URL` would resolve a `..` that must be refused. */
function splitAddress(address: string): { pathname: string; query: string } {
  const queryStart = address.includes("?") ? address.indexOf("?") : address.length;
  return { pathname: address.slice(0, queryStart).replace(/^\/+/, ""), query: address.slice(queryStart) };
}

/** A folder of files, given by its real path. Its pages are tagged with their paths from `root`. */
export function folderContent(folder: string, root: string): ReviewedContent {
  async function sendPage(request: IncomingMessage, response: ServerResponse, status: number, file: string) {
    const bytes = await readFile(file);
    // As latin1, a page in another character set keeps its bytes, and the browser follows what it declares.
    const encoding = isUtf8(bytes) ? "utf8" : "latin1";
    const page = tagHtml(bytes.toString(encoding), relative(root, file).split(sep).join("/"));
    const headers = { "content-type": encoding === "utf8" ? "text/html; charset=utf-8" : "text/html" };
    await relay(request, response, { status, headers, body: Readable.from([Buffer.from(page, encoding)]) });
  }

  async function answer(request: IncomingMessage, response: ServerResponse) {
    if (request.method !== "GET" && request.method !== "HEAD") {
      response.writeHead(405, { allow: "GET, HEAD" }).end();
      return;
    }
    const { pathname, query } = splitAddress(request.url ?? "");
    const path = decoded(pathname);
    const isFolder = path === "" || path.endsWith("/");
    const file = isFolder
      ? await servable(folder, `${path}index.html`)
      : ((await servable(folder, path)) ?? (await servable(folder, `${path}.html`)));

    if (file && /\.html?$/i.test(file)) return sendPage(request, response, 200, file);
    if (file) {
      response.setHeader("cache-control", "no-store");
      const files = new Hono().use(serveStatic({ path: file }));
      return toNodeListener(async (asked) => files.fetch(asked))(request, response);
    }
    // A folder's page needs the slash for its relative links.
    if (!isFolder && (await servable(folder, `${path}/index.html`))) {
      response.writeHead(302, { location: `/${pathname}/${query}` }).end();
      return;
    }
    const notFoundPage = await servable(folder, "404.html");
    if (notFoundPage) return sendPage(request, response, 404, notFoundPage);
    sendNotice(request, response, 404, {
      title: "There is no such page",
      detail: `The folder has no ${isFolder ? `${path}index.html` : path}. Dotfiles and links that leave it are never served.`,
    });
  }

  return {
    serve(request, response) {
      answer(request, response).catch((error: Error) => {
        if (response.headersSent) response.destroy();
        else sendNotice(request, response, 500, { title: "Maple cannot read this file", detail: error.message });
      });
    },
    upgrade(_request, socket) {
      socket.end("HTTP/1.1 404 Not Found\r\nconnection: close\r\n\r\n");
    },
  };
}
