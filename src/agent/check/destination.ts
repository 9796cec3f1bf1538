import { routeUrlFor } from "../../config/preview.ts";
import { addressAt, chooseTarget, storyAddressAt } from "../../replay/address.ts";
import { stepsAfterSignIn } from "../../replay/login-wall.ts";
import type { Comment } from "../../review/comment.ts";
import { MapleError } from "../../review/error.ts";
import { webPage } from "../../review/hosts.ts";
import { parseRecipe } from "../../review/recipe.ts";
import type { ToolSession } from "../session.ts";
import type { ReplaySettings } from "../view.ts";

/** A comment's page as a replay would reach it, but with the data left for the check to choose. */
export function destinationOf(
  session: ToolSession,
  settings: ReplaySettings,
  comment: Comment,
  baseUrl: string | undefined,
) {
  const { context = {}, anchor, branch } = comment;
  const previewUrl = settings.previewRoute && routeUrlFor(settings.previewRoute, branch);
  const target = chooseTarget(context.url, { baseUrl, previewUrl, trustsComment: session.store.isOnThisMachine });
  const afterSignIn = stepsAfterSignIn({ context, anchor });
  const steps = afterSignIn ?? context.steps;
  const own = context.story ? storyAddressAt(target, context.url, baseUrl) : context.url;
  const recipe = parseRecipe(context.mock);
  const hasFlags = recipe.ok && (recipe.value.flags || recipe.value.as);
  const start = (steps?.length && !afterSignIn && context.startUrl) || own;
  return { url: addressAt(target, start), steps, recipe: hasFlags ? recipe.value : undefined };
}

export function addressOf({ url, baseUrl }: { url?: string | undefined; baseUrl?: string | undefined }): string {
  const address = webPage(URL.parse(url ?? baseUrl ?? "", webPage(baseUrl))?.href);
  if (address) return address.href;
  throw new MapleError("bad_url", {
    kind: "invalid",
    problem: "The call names no page, or one that is not an http(s) address without a password.",
    fix: "Pass a comment's id with your dev server as baseUrl, or a url such as http://localhost:5173/orders.",
  });
}
