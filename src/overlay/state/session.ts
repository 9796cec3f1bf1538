import { computed, signal } from "@preact/signals";
import { SERVED_HEADER } from "../../review/served-header.ts";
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

/** Loads the session again if an answer shows that the route has gone on to another branch or commit. */
export async function followServed({ headers }: Response): Promise<void> {
  const served = [...new URLSearchParams(headers.get(SERVED_HEADER) ?? "")];
  if (served.some(([name, value]) => deployment.peek()?.[name as keyof Deployment] !== value)) await loadSession();
}

/** The project on a team server. */
export const reviewedProject = () => shell.project ?? deployment.value?.project;

/** The branch under review. A page that names its own keeps it, whatever the route serves. */
export const reviewedBranch = () => shell.branch ?? deployment.value?.branch ?? undefined;

/** Whether something that names its branch, such as a draft, is for another one than that under review. */
export function isForOtherBranch({ branch }: { branch?: string | null | undefined }): boolean {
  const reviewed = reviewedBranch();
  if (!branch || !reviewed || branch === reviewed) return false;
  return !!shell.branch || !deployment.value?.formerNames?.includes(branch);
}

/** Ends solo, so that comments go to the preview's own route again. */
export function unpair(): void {
  save("solo");
  location.reload();
}
