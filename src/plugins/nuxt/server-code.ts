// The modules that Maple adds to an app's Nitro server.
import type { ScriptAttributes } from "../overlay-script.ts";

/**
 * A plugin that begins each page's head with the script. `under` says which attributes are paths under the app's base,
 * or under that of its public files. A server can be given both bases when it starts, so they are read there.
 */
export function scriptPlugin(script: ScriptAttributes, under: Record<string, "app" | "assets"> = {}): string {
  return `
import { useRuntimeConfig } from "nitropack/runtime";

const script = ${JSON.stringify(script)};
const under = ${JSON.stringify(under)};
const escaped = (text) => text.replace(/[&"<]/g, (sign) => "&#" + sign.charCodeAt(0) + ";");

export default ({ hooks }) => {
  hooks.hook("render:html", ({ head }) => {
    const { baseURL, cdnURL } = useRuntimeConfig().app;
    const bases = { app: baseURL, assets: cdnURL || baseURL };
    const attributes = Object.entries(script).map(([name, value]) => {
      const base = (bases[under[name]] ?? "").replace(/\\/$/, "");
      return " " + name + '="' + escaped(base + value) + '"';
    });
    head.unshift("<script" + attributes.join("") + "></script>");
  });
};
`;
}

/** An event handler for the `handler` that a file exports. */
export function eventHandler(file: string): string {
  return `
import { fromWebHandler } from "h3";
import { handler } from ${JSON.stringify(file)};

export default fromWebHandler(handler);
`;
}
