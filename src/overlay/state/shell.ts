import type { Shell } from "../launcher/shell.ts";

/** What the launcher handed over. It is set before anything else in the app runs. */
export let shell: Shell;

export function setShell(next: Shell): void {
  shell = next;
}
