import { forget, recall, remember } from "../../mock/tab-storage.ts";
import { chosenPassKey, passKey } from "../launcher/connection.ts";
import { load, save } from "../launcher/storage.ts";
import { shell } from "../state/shell.ts";

/** The launcher looked for the tab's pass under the path that the page was opened with. */
const tabKey = () => chosenPassKey(new URL(shell.address).pathname);

const projectsKey = () => passKey(shell.route) + (shell.project ?? "");

const currentPass = () => shell.headers.authorization?.replace("Bearer ", "");

export const storedPass = () => load<string>(projectsKey());

export const isTabsOwnPass = () => recall(tabKey()) === currentPass();

export const forgetTabsPass = () => forget(tabKey());

/** Takes the pass out of what the origin's pages share. One that another tab has stored since stays. */
function unsharePass(): void {
  for (const key of [projectsKey(), passKey(shell.route)]) {
    if (load(key) === currentPass()) save(key);
  }
}

export function keepPassInTab(): void {
  remember(tabKey(), currentPass() ?? "");
  unsharePass();
}

export function forgetPass(): void {
  unsharePass();
  forgetTabsPass();
  delete shell.headers.authorization;
}
