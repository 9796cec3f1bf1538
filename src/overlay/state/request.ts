import { signal } from "@preact/signals";
import type { ErrorAnswer } from "../../review/wire.ts";
import { NO_ANSWER } from "../launcher/shell.ts";
import { shell } from "./shell.ts";

const REQUEST_TIMEOUT_MS = 30_000;

/** A team server's sign-in page, once it has asked for one. */
export const signInPage = signal<string>();
/** What a dev server said to do, once it has refused a browser that is not paired with it. */
export const howToPair = signal<string>();

export class RouteError extends Error {
  /** The HTTP status, or `NO_ANSWER`. */
  declare readonly status: number;
  /** The route's own code, if it was the route that refused. */
  declare readonly code: string | undefined;
  declare readonly retryAfter: string | null | undefined;

  constructor(status: number, message: string, code?: string, retryAfter?: string | null) {
    super(message);
    this.status = status;
    this.code = code;
    this.retryAfter = retryAfter;
  }
}

async function whyNoAnswer(): Promise<string> {
  const solo = shell.solo && (await import("./solo-trouble.ts").catch(() => undefined));
  return solo ? solo.soloTrouble() : "Maple cannot reach its server.";
}

/** Gives a successful response, or throws a `RouteError` whose message is fit to show. */
export async function request(method: string, path: string, body?: object): Promise<Response> {
  const image = body instanceof Blob ? body : undefined;
  const sent = { ...shell.headers, ...(method !== "GET" && { "content-type": image?.type ?? "application/json" }) };
  const init = { method, headers: sent, body: image ?? (body ? JSON.stringify(body) : null) };
  // A server that wants every path to end in a slash would redirect, which turns a POST into a GET.
  const asked = document.querySelector("script[data-maple-slash]") ? path.replace(/\?|$/, "/$&") : path;
  const response = await shell
    .request(asked, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) })
    .catch(async () => {
      throw new RouteError(NO_ANSWER, await whyNoAnswer());
    });
  if (response.ok) return response;
  const { error, reason, signIn }: Partial<ErrorAnswer> = await response.json().catch(() => ({}));
  if (signIn) signInPage.value = signIn;
  if (error === "not_paired") howToPair.value = reason;
  const { status, headers } = response;
  throw new RouteError(status, reason ?? `Maple's server answered ${status}.`, error, headers.get("retry-after"));
}

export function jsonOf<T>(response: Response): Promise<T> {
  return response.json().catch(() => {
    throw new RouteError(502, `What answers at ${shell.route} is not Maple's route.`);
  });
}

export const call = <T>(method: string, path: string, body?: object) => request(method, path, body).then(jsonOf<T>);

export const needsSignIn = (error: unknown) => error instanceof RouteError && error.status === 401 && !shell.solo;
