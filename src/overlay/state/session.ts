import { computed, signal } from "@preact/signals";
import type { Deployment, ErrorAnswer, Me } from "../../review/wire.ts";
import type { Shell } from "../launcher/shell.ts";
import { save } from "../launcher/storage.ts";

const REQUEST_TIMEOUT_MS = 30_000;

export let shell: Shell;

export const me = signal<Me>();
export const deployment = signal<Deployment>();
/** Why the comments could not be read, the last time that was tried. */
export const trouble = signal<RouteError>();
/** A team server's sign-in page, once it has asked for one. */
export const signInPage = signal<string>();
export const signedOut = computed(
  () => !shell.solo && (trouble.value?.status === 401 || (me.value?.github?.linked === false && !me.value.user)),
);

export class RouteError extends Error {
  /** 0 when there was no answer. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export function openSession(next: Shell): void {
  shell = next;
  me.value = deployment.value = trouble.value = signInPage.value = undefined;
}

/** Gives a successful response, or throws a `RouteError` whose message is fit to show. */
export async function request(method: string, path: string, body?: object): Promise<Response> {
  const image = body instanceof Blob ? body : undefined;
  const init = { method, body: image ?? (body ? JSON.stringify(body) : null) };
  const contentType = method === "GET" ? undefined : (image?.type ?? "application/json");
  const response = await shell
    .request(path, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) }, contentType)
    .catch(() => {
      throw new RouteError(0, `Maple cannot reach ${shell.solo ? "the computer it is paired with" : "its server"}.`);
    });
  if (response.ok) return response;
  const { reason, signIn }: Partial<ErrorAnswer> = await response.json().catch(() => ({}));
  if (signIn) signInPage.value = signIn;
  throw new RouteError(response.status, reason ?? `Maple's server answered ${response.status}.`);
}

export async function call<T>(method: string, path: string, body?: object): Promise<T> {
  const response = await request(method, path, body);
  return response.json().catch(() => {
    throw new RouteError(502, `What answers at ${shell.route} is not Maple's route.`);
  });
}

export async function loadSession(): Promise<void> {
  [me.value, deployment.value] = await Promise.all([call<Me>("GET", "/me"), call<Deployment>("GET", "/context")]);
}

export const needsSignIn = (error: unknown) => error instanceof RouteError && error.status === 401 && !shell.solo;

/** `crypto.randomUUID` is missing from pages served over plain http. */
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Ends solo, so that comments go to the preview's own route again. */
export function unpair(): void {
  save("solo");
  location.reload();
}

/** The commit that this page was built from. The page knows better than a route, which may have been deployed since. */
export const servedCommit = () => shell.commit ?? deployment.value?.commit ?? undefined;
