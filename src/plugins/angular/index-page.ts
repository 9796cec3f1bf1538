import { type DefaultTreeAdapterTypes, parse } from "parse5";
import { scriptPlace } from "../../tagger/prologue.ts";
import { type ScriptAttributes, scriptElement } from "../overlay-script.ts";

/**
 * Angular's `autoCsp` replaces each script element with code that loads it, and drops its attributes. It lets inline
 * code be. The app's own scripts are then added in this way too, so they run after the overlay's.
 */
export function inlineLoader(script: ScriptAttributes): string {
  const attributes = JSON.stringify(Object.entries(script)).replaceAll("<", "\\u003c");
  const code = [
    'const script = document.createElement("script");',
    "script.async = false;",
    `for (const attribute of ${attributes}) script.setAttribute(...attribute);`,
    "document.head.append(script);",
  ];
  return `<script>{ ${code.join(" ")} }</script>`;
}

/** The page with the overlay's script, which has to run first, and the script that tags it, which need not. */
export function withScripts(html: string, overlay: string, tagsAddress: string): string {
  const { at } = scriptPlace(html);
  return html.slice(0, at) + overlay + scriptElement({ src: tagsAddress, defer: "" }) + html.slice(at);
}

function baseIn(node: DefaultTreeAdapterTypes.Node): string | undefined {
  if ("tagName" in node && node.tagName === "base") return node.attrs.find(({ name }) => name === "href")?.value;
  return "childNodes" in node ? node.childNodes.map(baseIn).find((href) => href !== undefined) : undefined;
}

/** The folder that a page's `<base>` names. Maple's scripts come before that element, so it does not apply to them. */
const baseFolderOf = (html: string) => (baseIn(parse(html)) ?? "").replace(/[^/]*$/, "");

/** Where a page finds the files of its build. */
export function buildFolderOf(html: string, deployUrl = ""): string {
  return /^(\/|https?:)/i.test(deployUrl) ? deployUrl : baseFolderOf(html) + deployUrl;
}
