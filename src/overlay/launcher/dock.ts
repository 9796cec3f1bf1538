import type { Command } from "./shell.ts";
import { load } from "./storage.ts";
import { launcherStyles } from "./styles.ts";

/** Constructed sheets, and no markup from strings, are what a strict CSP and Trusted Types allow. */
export function adoptStyles(root: ShadowRoot | Document, css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return sheet;
}

function add(parent: ParentNode, tag: string, attributes: Record<string, string>) {
  const element = /svg|path/.test(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const name in attributes) element.setAttribute(name, attributes[name] as string);
  return parent.appendChild(element) as HTMLElement;
}

/** The two buttons that are always there, built by hand so that a page with nothing to show loads no framework. */
export function createDock(root: ShadowRoot, run: (command: Command) => void): HTMLElement {
  adoptStyles(root, launcherStyles);
  const section = add(root, "section", { "aria-label": "Maple review", lang: "en" });
  const dock = add(section, "div", { class: `dock ${load("dock") ?? ""}` });
  const button = (command: Command, name: string, hint: string, d: string) => {
    const element = add(dock, "button", { "aria-label": name, title: name + hint });
    add(add(element, "svg", { viewBox: "0 0 24 24" }), "path", { d });
    element.onclick = () => run(command);
    return element;
  };
  button("pick", "Add a comment", " (Alt+C)", "M3 21v-9a9 9 0 1 1 9 9zM12 8v8M8 12h8").append("Comment");
  button("panel", "Open the review", "", "M4 6h16M4 12h16M4 18h9");
  // The page keeps its focus and its selected text.
  dock.onmousedown = () => false;
  return dock;
}
