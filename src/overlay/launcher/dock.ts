import { adoptStyles } from "./adopt-styles.ts";
import type { OverlayCommand } from "./shell.ts";
import { load } from "./storage.ts";
import { launcherStyles } from "./styles.ts";

const COMMENT_ICON = "M3 21v-9a9 9 0 1 1 9 9zM12 8v8M8 12h8";
const LIST_ICON = "M4 6h16M4 12h16M4 18h9";

/** Elements are made one at a time, because Trusted Types forbids making markup from a string. */
function add(parent: ParentNode, tag: string, attributes: Record<string, string>) {
  const element =
    tag === "svg" || tag === "path"
      ? document.createElementNS("http://www.w3.org/2000/svg", tag)
      : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element) as HTMLElement;
}

/** The two buttons that are always there, built by hand so that a page with nothing to show loads no framework. */
export function createDock(root: ShadowRoot, run: (command: OverlayCommand) => void): HTMLElement {
  adoptStyles(root, launcherStyles);
  const section = add(root, "section", { "aria-label": "Maple review", lang: "en" });
  const dock = add(section, "div", { class: `dock ${load("dock") ?? ""}` });
  function addButton(command: OverlayCommand, label: string, title: string, iconPath: string) {
    const button = add(dock, "button", { "aria-label": label, title });
    const icon = add(button, "svg", { viewBox: "0 0 24 24" });
    add(icon, "path", { d: iconPath });
    button.onclick = () => run(command);
    return button;
  }
  addButton("pick", "Add a comment", "Add a comment (Alt+C)", COMMENT_ICON).append("Comment");
  addButton("panel", "Open the review", "Open the review", LIST_ICON);
  // Pressing a button would otherwise take the page's focus and clear its selected text.
  dock.onmousedown = (event) => event.preventDefault();
  return dock;
}
