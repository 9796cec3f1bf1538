import type { JSXElement } from "oxc-parser";
import type { Insertion } from "./insert.ts";

const SHELL_NAMES = ["_*root", "_?document", "entry-server", "global-error", "global-not-found", "[\\w-]*layout"];
const SHELL_FILE = new RegExp(`(^|/)(${SHELL_NAMES.join("|")})(/index)?\\.\\w+$`, "i");
const MAIL_FOLDER = /(^|\/)e?mails?\//i;
const MAIL_FILE = /mail[\w-]*\.\w+$/i;

const isHead = ({ openingElement: { name } }: JSXElement) =>
  name.type === "JSXIdentifier" && name.name.toLowerCase() === "head";

/**
 * Whether a file is where a framework keeps the `<html>` of its pages. An email or an exported report renders `<html>`
 * too, and must not get the overlay.
 */
export function isShell(path: string): boolean {
  return SHELL_FILE.test(path) && !MAIL_FOLDER.test(path) && !MAIL_FILE.test(path);
}

/**
 * Makes `script` the first child of a document's head. The server and the browser both render it, so hydration matches.
 * A childless `<Head />` has no place for it, so it is opened and closed by writing around its `/`.
 */
export function intoHead(document: JSXElement, script: string, code: string): Insertion[] {
  // A layout that writes the tag itself, to give it a nonce for instance, keeps its own.
  if (document.openingElement.selfClosing || code.includes("maple/overlay.js")) return [];
  const head = document.children.find((child): child is JSXElement => child.type === "JSXElement" && isHead(child));
  if (!head) return [{ at: document.openingElement.end, text: `<head>${script}</head>` }];
  const { end, selfClosing, name } = head.openingElement;
  if (!selfClosing) return [{ at: end, text: script }];
  return [
    { at: code.lastIndexOf("/", end - 1), text: `>${script}<` },
    { at: end - 1, text: code.slice(name.start, name.end) },
  ];
}
