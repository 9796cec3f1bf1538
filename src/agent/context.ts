import type { Comment } from "../review/comment.ts";
import { isInvitedGuest } from "../review/comment.ts";
import { describeConditions, describeRungs, sourceOf } from "../review/describe.ts";
import { parseRecipe, type Recipe, replayLink } from "../review/recipe.ts";
import type { Store } from "../stores/store.ts";
import { type Answer, hintsOf, type Picture } from "./answer.ts";
import { detailed } from "./brief.ts";
import { findComment } from "./find.ts";
import { describeHatching } from "./hatching.ts";
import { ON_OWN_MACHINE, ON_SERVER } from "./picture/handling.ts";
import { picturesOf } from "./pictures.ts";
import { type PlacesInCode, placesIn } from "./places/places.ts";
import { type RecordedPlaces, recordedPlaces } from "./places/recorded.ts";
import { claimFor } from "./presence/claims.ts";
import type { Checkout, ToolSession } from "./session.ts";
import { aboutOwnElement, type OtherElement, otherElementsIn, suggestionHints } from "./suggested.ts";

type Places = PlacesInCode & { otherElements?: OtherElement[] | undefined };

interface CommentDetails {
  comment: Comment;
  anchors: string[];
  conditions: string;
  mock?: { recipe: Recipe; replay: string | undefined } | undefined;
  /** Its opening tag. */
  element?: string | undefined;
}

export type CommentWithCode = CommentDetails & Places;

/** `stored` has the bookkeeping too, for a receipt. */
type ContextAnswer<Found> = Answer<CommentDetails & Found> & { stored: Comment };
type LoadPictures = (store: Store, comment: Comment) => Promise<{ images: Picture[]; hints: string[] }>;

interface Request {
  id: string;
  branch?: string | undefined;
}

async function placesOf(checkout: Checkout | undefined, comment: Comment): Promise<Answer<Places | RecordedPlaces>> {
  if (!checkout) return recordedPlaces(comment);
  const root = await checkout.worktreeOf(comment.branch);
  if (!root) {
    const hint = `${checkout.folder} is not in a git repository, so there is no code.`;
    return { json: {}, hints: sourceOf(comment.anchor) ? [hint] : [] };
  }
  const [places, otherElements] = await Promise.all([
    placesIn(root, aboutOwnElement(comment)),
    otherElementsIn(root, comment),
  ]);
  if (root !== checkout.root()) places.hints.push(`This branch is checked out in ${root}; make the fix there.`);
  return { ...places, json: { ...places.json, otherElements } };
}

/** Everything that an agent needs to act on one comment. Only a checkout gives excerpts. */
export function commentContext(
  session: ToolSession & { checkout: Checkout },
  request: Request,
  loadPictures?: LoadPictures,
): Promise<ContextAnswer<Places>>;
export function commentContext(
  session: ToolSession,
  request: Request,
  loadPictures?: LoadPictures,
): Promise<ContextAnswer<Places | RecordedPlaces>>;
export async function commentContext(
  session: ToolSession,
  { id, branch }: Request,
  loadPictures?: LoadPictures,
): Promise<ContextAnswer<Places | RecordedPlaces>> {
  const { store, checkout } = session;
  const isLocal = checkout !== undefined;
  const { snapshot, comment } = await findComment(session, id, branch);
  const [places, pictures, taken] = await Promise.all([
    placesOf(checkout, comment),
    loadPictures ? loadPictures(store, comment) : picturesOf(store, comment, isLocal ? ON_OWN_MACHINE : ON_SERVER),
    claimFor(session, comment, snapshot, "working"),
  ]);
  const hints = [...taken, ...hintsOf(snapshot), ...places.hints, ...pictures.hints];
  hints.push(...describeHatching(comment, isLocal), ...suggestionHints(comment, isLocal));

  const { mock, url } = comment.context ?? {};
  const parsed = mock === undefined ? undefined : parseRecipe(mock);
  const recipe = parsed?.ok ? parsed.value : undefined;
  if (parsed && !parsed.ok) hints.push(`The page's data was mocked, but that cannot be replayed: ${parsed.problem}.`);
  if (isInvitedGuest(comment.author)) {
    hints.push("The author is a guest, who followed an invitation and chose their own name.");
  }

  const rest = {
    anchors: describeRungs(comment.anchor),
    conditions: describeConditions(comment.context, recipe?.calls),
    mock: recipe && { recipe, replay: url && replayLink(url, recipe) },
    element: comment.context?.element,
    ...places.json,
  };
  return { json: { comment: detailed(comment), ...rest }, hints, images: pictures.images, stored: comment };
}
