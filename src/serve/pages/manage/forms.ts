import type { Context } from "hono";
import { isMapleError } from "../../../review/error.ts";
import { isLoopbackHost } from "../../../review/hosts.ts";
import { readForm } from "../form.ts";
import type { ViewerEnv } from "../viewer.tsx";
import type { RefusedForm } from "./parts.tsx";

export type OwnerContext = Context<ViewerEnv>;
export type ShowPage = (c: OwnerContext, refused?: RefusedForm) => Promise<Response>;
export type FieldOf = (name: string) => string;

/** Handles a section's form. `work` gives the address to go on to. Bad input shows the page again, as it was typed. */
export function formHandler(
  show: ShowPage,
  section: string,
  work: (field: FieldOf, c: OwnerContext) => Promise<string>,
) {
  return async (c: OwnerContext): Promise<Response> => {
    const typed = await readForm(c.req.raw);
    try {
      return c.redirect(await work((name) => typed.get(name)?.trim() ?? "", c), 303);
    } catch (error) {
      if (!isMapleError(error) || error.kind !== "invalid") throw error;
      c.status(400);
      return show(c, { section, typed, problem: error.message });
    }
  };
}

/** An address as it is typed into a browser, which needs no scheme. */
export function withScheme(address: string): string {
  const host = /^([\w*.-]+)(:\d+|:\*)?([/?#]|$)/.exec(address)?.[1] ?? "";
  if (isLoopbackHost(host)) return `http://${address}`;
  return host.includes(".") ? `https://${address}` : address;
}

/** People paste a preview's whole address, or several. */
export function originsIn(text: string): string[] {
  return text
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(withScheme)
    .map((address) => /^https?:\/\/[^/?#]+/i.exec(address)?.[0] ?? address);
}

/** People paste a repository's address. */
export const repositoryIn = (text: string) =>
  /^https:\/\/github\.com\/([^/]+\/[^/?#]+?)(?:\.git)?(?:[/?#]|$)/i.exec(text)?.[1] ?? text;
