import type { LauncherShell } from "../launcher/shell.ts";

/** What the launcher handed over. It is set before anything else in the app runs. */
export let shell: LauncherShell;

export function setShell(next: LauncherShell): void {
  shell = next;
}
