import { expandCommit } from "../git/repository.ts";
import { holdsCodeOf } from "../git/working-tree.ts";
import type { Attachment, Comment } from "../review/comment.ts";
import { sameCommit } from "../review/commit.ts";
import { messageOf } from "../review/error.ts";
import { isLoopbackHost, webPage } from "../review/hosts.ts";
import { suggestsChange } from "../review/suggestion/changes.ts";
import type { SuggestionCheck } from "../review/suggestion/schema.ts";
import { asImage } from "../stores/image.ts";
import type { Image, Store } from "../stores/store.ts";
import { type KeptView, keptViews, viewedDevServers } from "./kept-views.ts";
import { wrongAppAt } from "./right-app.ts";
import type { ToolSession } from "./session.ts";
import { withheldByComment } from "./withheld.ts";

interface AfterPicture {
  attachments?: Attachment[];
  /** Whether a picture may follow the resolve. */
  comesLater?: true;
  hints: string[];
}

/** What a replay saw of a fix. */
export interface SeenFix {
  image: Image | undefined;
  check: SuggestionCheck | undefined;
}

/** The latest of the views that shows exactly the commit's code. */
export async function viewOfCommit(root: string, views: KeptView[], sha: string): Promise<SeenFix | undefined> {
  for (const { tree, built, picture, check } of views) {
    const isExact = tree ? await holdsCodeOf(root, tree, sha) : sameCommit(built, sha);
    if (isExact && picture) return { image: asImage(new Uint8Array(Buffer.from(picture, "base64"))), check };
  }
  return undefined;
}

/** Where a dev server may be running: the origins of earlier views, and the comment's own if that is on loopback. */
export async function devServersFor(root: string, { context }: Comment) {
  const viewed = await viewedDevServers(root);
  const page = webPage(context?.url);
  const own = page && isLoopbackHost(page.hostname) && !viewed.includes(page.origin) ? [page.origin] : [];
  return [...viewed, ...own].map((origin) => ({ origin, wasViewed: viewed.includes(origin) }));
}

export async function storeAfterPicture(store: Store, branch: string, image: Image): Promise<Attachment> {
  return { ...(await store.putPicture(branch, image)), source: "capture" };
}

/** How the commit's code compared with the comment's suggestions, if it was viewed. */
export async function checkOfCommit(root: string | undefined, comment: Comment, sha: string) {
  if (!root || !suggestsChange(comment)) return undefined;
  return (await viewOfCommit(root, await keptViews(root, comment.id), sha))?.check;
}

/** Finds a resolve its "after" picture, or says that one may follow. It never fails: a hint says why there is none. */
export async function afterPicture(
  { store, attachLater }: ToolSession,
  root: string | undefined,
  comment: Comment,
  sha: string,
): Promise<AfterPicture> {
  const without = (why: string) => ({ hints: [`The resolve has no "after" picture: ${why}`] });
  const views = root ? await keptViews(root, comment.id) : [];
  const refusal = withheldByComment(comment);
  // Nobody expects a picture of a comment that never had one, and was never viewed.
  if (refusal)
    return views.length > 0 || (comment.context?.screenshot ?? "whole") !== "whole" ? without(refusal) : { hints: [] };

  const image = root && (await viewOfCommit(root, views, sha))?.image;
  // Resolving again with the same commit, say to add a note, keeps the picture.
  const { attachments, sha: earlier } = comment.resolution ?? {};
  if (!image && comment.status === "resolved" && earlier === sha && attachments) return { attachments, hints: [] };
  if (!root) return { hints: [] };
  if (!store.keepsPictures) {
    const cure = "there is no media store here. Set MAPLE_MEDIA_REPO or MAPLE_S3_URL as the preview has it.";
    return views.length > 0 ? without(cure) : { hints: [] };
  }

  if (image) {
    // An upload takes as long as the network likes, so only a picture for this machine's disk goes with the resolve.
    if (attachLater && !store.isOnThisMachine) {
      return { comesLater: true, hints: ['The "after" picture is being uploaded, and joins the resolve in a moment.'] };
    }
    try {
      return { attachments: [await storeAfterPicture(store, comment.branch, image)], hints: [] };
    } catch (error) {
      return without(messageOf(error));
    }
  }

  if (views[0]?.withheld) return without(views[0].withheld);
  if (!(await expandCommit(root, sha)))
    return views.length > 0 ? without("git does not know that commit.") : { hints: [] };
  const unseen = "no view of this comment showed exactly the code of that commit.";
  const servers = attachLater ? await devServersFor(root, comment) : [];
  const refusals = await Promise.all(servers.map(({ origin }) => wrongAppAt(root, comment, origin)));
  const server = servers.find((_, at) => !refusals[at]);
  if (!server && refusals[0]) return without(`${refusals[0].problem} ${refusals[0].fix} Then resolve it again.`);
  if (!server) return views.length > 0 ? without(`${unseen} View it after the last edit.`) : { hints: [] };
  const next = `Maple now tries to take one at ${server.origin}, which works while the working tree is that commit's.`;
  return { comesLater: true, ...without(`${unseen} ${next}`) };
}
