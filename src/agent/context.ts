import type { Workspace } from "../local/workspace.ts";
import type { Comment } from "../review/comment.ts";
import { describeConditions, describeRungs } from "../review/describe.ts";
import { MAX_USES_SHOWN } from "../review/limits.ts";
import { parseRecipe, type Recipe, replayLink } from "../review/recipe.ts";
import { type Answer, hintsOf } from "./answer.ts";
import { detailed } from "./brief.ts";
import { type Code, codeAt } from "./code.ts";
import { findComment } from "./find.ts";
import { guessPlaces } from "./guesses.ts";
import { picturesOf } from "./pictures.ts";

interface Places {
  code?: Code | undefined;
  /** The code around the element in other files, nearest first: which use of a shared component was meant. */
  usedAt?: Code[] | undefined;
  guesses?: Code[] | undefined;
}

export interface Context extends Places {
  comment: Comment;
  anchors: string[];
  conditions: string;
  mock?: { recipe: Recipe; replay: string | undefined } | undefined;
}

async function placesOf(workspace: Workspace, comment: Comment): Promise<Answer<Places>> {
  const root = await workspace.worktree(comment.branch);
  const { anchor = {} } = comment;
  if (!root)
    return {
      json: {},
      hints: anchor.source ? [`${workspace.cwd} is not in a git repository, so there is no code.`] : [],
    };

  const commit = anchor.commit ?? comment.commit;
  const [own, ...uses] = await Promise.all([
    codeAt(root, { ...anchor, commit }, 6),
    ...(anchor.usedAt ?? []).slice(0, MAX_USES_SHOWN).map((use) => codeAt(root, { ...use, commit }, 3)),
  ]);
  const usedAt = uses.flatMap(({ code }) => code ?? []);
  const hints = [own, ...uses].flatMap(({ hint }) => hint ?? []);
  if (root !== workspace.repository()?.root) hints.push(`This branch is checked out in ${root}; make the fix there.`);

  const guesses = own.code ? [] : await guessPlaces(root, anchor);
  if (guesses.length > 0)
    hints.push("The guesses are places where the element's text or marks appear. Check before editing.");
  const some = (codes: Code[]) => (codes.length > 0 ? codes : undefined);
  return { json: { code: own.code, usedAt: some(usedAt), guesses: some(guesses) }, hints };
}

/** Everything that an agent needs to act on one comment. */
export async function commentContext(
  workspace: Workspace,
  { id, branch }: { id: string; branch?: string | undefined },
  loadPictures = picturesOf,
): Promise<Answer<Context>> {
  const { backend, snapshot, comment } = await findComment(workspace, id, branch);
  const [places, pictures] = await Promise.all([placesOf(workspace, comment), loadPictures(backend, comment)]);
  const hints = [...hintsOf(snapshot), ...places.hints, ...pictures.hints];

  const { mock, url } = comment.context ?? {};
  const parsed = mock === undefined ? undefined : parseRecipe(mock);
  const recipe = parsed?.ok ? parsed.value : undefined;
  if (parsed && !parsed.ok) hints.push(`The page's data was mocked, but that cannot be replayed: ${parsed.problem}.`);
  if (comment.author?.provenance === "guest" && backend.store.kind === "server") {
    hints.push("The author is a guest, who followed an invitation and chose their own name.");
  }

  const rest = {
    anchors: describeRungs(comment.anchor),
    conditions: describeConditions(comment.context, recipe?.calls),
    mock: recipe && { recipe, replay: url && replayLink(url, recipe) },
    ...places.json,
  };
  return { json: { comment: detailed(comment), ...rest }, hints, images: pictures.images };
}
