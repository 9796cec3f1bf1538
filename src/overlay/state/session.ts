import { computed, signal } from "@preact/signals";
import type { Deployment, Me } from "../../review/wire.ts";
import type { LauncherShell } from "../launcher/shell.ts";
import { save } from "../launcher/storage.ts";
import { call, howToPair, type RouteError, signInPage } from "./request.ts";
import { setShell, shell } from "./shell.ts";

export const me = signal<Me>();
export const deployment = signal<Deployment>();
/** Why the comments could not be read, the last time that was tried. */
export const trouble = signal<RouteError>();
export const signedOut = computed(() => {
  if (shell.solo) return false;
  if (trouble.value?.status === 401) return true;
  return me.value?.github?.linked === false && !me.value.user;
});

export function openSession(next: LauncherShell): void {
  setShell(next);
  for (const state of [signInPage, howToPair, trouble, deployment, me]) state.value = undefined;
}

export async function loadSession(): Promise<void> {
  const [reviewer, served] = await Promise.all([call<Me>("GET", "/me"), call<Deployment>("GET", "/context")]);
  me.value = reviewer;
  deployment.value = served;
}

/** Ends solo, so that comments go to the preview's own route again. */
export function unpair(): void {
  save("solo");
  location.reload();
}

/** The commit that this page was built from. The page knows better than a route, which may have been deployed since. */
export const servedCommit = () => shell.commit ?? deployment.value?.commit ?? undefined;
