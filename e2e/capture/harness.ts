import { build } from "tsdown";
import { listen } from "../support/listen.ts";

/** A source file and its imports as one classic script, with its exports in the global `name`. */
export async function scriptOf(entry: string, name: string) {
  const [{ chunks }] = await build({
    config: false,
    entry: [entry],
    format: "iife",
    platform: "browser",
    globalName: name,
    write: false,
    clean: false,
    dts: false,
    logLevel: "silent",
    deps: { onlyBundle: false, alwaysBundle: () => true },
    outputOptions: { codeSplitting: false },
  });
  return chunks[0].code;
}

/** Serves `files` by path, each a text or a function from a request to a response, and lists what was asked for. */
export async function serve(files, headers = {}) {
  const requests = [];
  const types = { js: "text/javascript", css: "text/css", svg: "image/svg+xml", png: "image/png" };
  const origin = await listen((request) => {
    const { pathname } = new URL(request.url);
    if (pathname === "/favicon.ico") return new Response(null, { status: 204 });
    requests.push(`${request.method} ${pathname}`);
    const file = files[pathname] ?? files["*"];
    if (typeof file === "function") return file(request);
    const type = types[pathname.split(".").at(-1)] ?? "text/html; charset=utf-8";
    return new Response(file ?? "Not found", {
      status: file ? 200 : 404,
      headers: { "content-type": type, ...headers },
    });
  });
  return { origin, requests };
}
