import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished } from "vitest";
import { replayLink } from "../../src/review/recipe.ts";
import { html, overlayOf, startSite } from "../overlay/site.ts";
import { listen } from "../support/listen.ts";

/**
 * Opens `body` under a mock, with the built overlay. `writes` lists what reaches the server's `/do/` paths. The engine
 * loads only once the page has, so that it meets whatever the page's first script made.
 */
export async function openMocked(page, body, files = {}) {
  const { route } = await startSite("");
  const writes = [];
  let pageHasLoaded;
  const loaded = new Promise((resolve) => (pageHasLoaded = resolve));
  const origin = await listen(async (request) => {
    const { pathname, search } = new URL(request.url);
    if (pathname.startsWith("/api/maple/mock-")) await loaded;
    if (pathname.startsWith("/api/maple/")) return route(request);
    if (pathname.startsWith("/do/")) {
      writes.push(`${request.method} ${pathname.slice(3)}${search} ${await request.text()}`.trim());
      return new Response(null, { status: 204 });
    }
    const type = pathname.endsWith(".js") ? "text/javascript" : "text/html";
    return new Response(pathname === "/" ? html(body) : (files[pathname] ?? ""), { headers: { "content-type": type } });
  });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  onTestFinished(() => expect(errors).toEqual([]));
  await page.goto(replayLink(`${origin}/`, { version: 2, calls: [] }));
  pageHasLoaded();
  const ui = overlayOf(page);
  await ui.root.getByText("Mocked data").waitFor();

  const cards = ui.root.locator(".mock-card");
  const card = (text) => cards.filter({ hasText: text });
  const button = (text, name) => card(text).getByRole("button", { name, exact: true });
  /** By the keyboard, which need not wait for a new card to settle. */
  const decide = (text, name) => button(text, name).press("Enter");
  /** What the server has got by the time that it has answered a later request. */
  async function arrived() {
    await page.evaluate(() => fetch("/later").then(() => {}));
    return [...writes];
  }
  return { page, writes, arrived, cards, card, button, decide };
}

// RFC 6455 fixes these.
const HANDSHAKE_GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
const CLOSE_OPCODE = 8;
const HEAD_BYTES = 6;

/** Accepts WebSockets, and lists their frames, which must be shorter than 126 bytes. */
export async function socketServer() {
  const frames = [];
  const server = createServer().listen(0, "127.0.0.1");
  server.on("upgrade", ({ headers }, socket) => {
    const accept = createHash("sha1").update(headers["sec-websocket-key"] + HANDSHAKE_GUID);
    const protocol = headers["sec-websocket-protocol"];
    const answer = ["HTTP/1.1 101 OK", "Upgrade: websocket", "Connection: Upgrade"];
    if (protocol) answer.push(`Sec-WebSocket-Protocol: ${protocol}`);
    socket.write([...answer, `Sec-WebSocket-Accept: ${accept.digest("base64")}`, "", ""].join("\r\n"));
    let unread = Buffer.alloc(0);
    socket.on("data", (bytes) => {
      unread = Buffer.concat([unread, bytes]);
      while (unread.length >= HEAD_BYTES + (unread[1] & 0x7f)) {
        const end = HEAD_BYTES + (unread[1] & 0x7f);
        const payload = unread.subarray(HEAD_BYTES, end).map((byte, at) => byte ^ unread[2 + (at % 4)]);
        frames.push((unread[0] & 0xf) === CLOSE_OPCODE ? "closed" : payload.toString());
        unread = unread.subarray(end);
      }
    });
    socket.on("error", () => {});
    onTestFinished(() => void socket.destroy());
  });
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return { frames, url: `ws://127.0.0.1:${server.address().port}` };
}
