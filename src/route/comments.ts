import { Hono } from "hono";
import * as z from "zod/mini";
import { type Anchor, anchorSchema } from "../review/anchor.ts";
import { type Action, notFound } from "../review/change.ts";
import { attachmentSchema } from "../review/comment.ts";
import { type CommentContext, contextSchema } from "../review/context.ts";
import { sourceOf } from "../review/describe.ts";
import { listed } from "../review/filters.ts";
import { unknownFix } from "../review/fix/schema.ts";
import { parseRecipe } from "../review/recipe.ts";
import { randomSeed, seedFrom } from "../review/seed.ts";
import { STATUSES } from "../review/status.ts";
import { assertSuggestions } from "../review/suggestion/assert.ts";
import { suggestionSchema } from "../review/suggestion/schema.ts";
import { isWholePage } from "../review/whole-page.ts";
import type { ChangedComment, CommentsAnswer } from "../review/wire.ts";
import type { Saved } from "../stores/store.ts";
import { activityOn } from "./activity.ts";
import { invalid, parse, readJson } from "./body.ts";
import { sweepBehind } from "./media.ts";
import { branchFor, type RouteContext, type RouteEnv, reach, save, servedCommit, type Visit, writer } from "./visit.ts";

const MAX_BATCH = 100;

const text = z.optional(z.string());
const status = z.enum(STATUSES);

const postSchema = z.object({
  branch: text,
  body: text,
  anchor: z.optional(anchorSchema),
  context: z.optional(contextSchema),
  suggestions: z.optional(z.array(suggestionSchema)),
  commit: text,
  label: text,
  attachments: z.optional(z.array(attachmentSchema)),
  draftId: text,
});

const patchSchema = z.object({
  status: z.optional(status),
  reasonFollows: z.optional(z.boolean()),
  resolution: z.optional(z.object({ sha: z.optional(z.string().check(z.maxLength(255))), note: text })),
  body: text,
  anchor: z.optional(anchorSchema),
  context: z.optional(contextSchema),
  attachments: z.optional(z.array(attachmentSchema)),
});

const replySchema = z.object({ body: z.string(), draftId: text });

const sendSchema = z.object({ keys: z.array(z.string()) });

// The seed includes the author, so nobody can claim another's comment by guessing a draft's id.
function seedFor(visit: Visit, scope: string, draftId: string | undefined): Promise<string> | string {
  return draftId ? seedFrom(scope, writer(visit).id, draftId) : randomSeed();
}

function assertRecipe(context: CommentContext | undefined): void {
  const recipe = context?.mock === undefined ? undefined : parseRecipe(context.mock);
  if (recipe && !recipe.ok) throw invalid(`context.mock is not a recipe (${recipe.problem})`);
}

async function toPost(visit: Visit, branch: string, post: z.infer<typeof postSchema>): Promise<Action> {
  const { body = "", anchor = {}, context, label, attachments, commit = servedCommit(visit, branch) } = post;
  assertRecipe(context);
  // The store checks these too, but each anchor costs a look at the checkout first.
  assertSuggestions(post.suggestions ?? [], !isWholePage(anchor));
  const complete = async (each: Anchor) => (await visit.completeAnchor?.(each)) ?? each;
  const completed = post.suggestions?.map(async (each) =>
    each.anchor ? { ...each, anchor: await complete(each.anchor) } : each,
  );
  const suggestions = completed && (await Promise.all(completed));
  const draft = { body, anchor: await complete(anchor), context, suggestions, commit, label, attachments };
  return { type: "post", seed: await seedFor(visit, branch, post.draftId), draft };
}

async function branchOfComment(c: RouteContext, id: string): Promise<string> {
  if (c.req.query("branch")) return branchFor(c);
  const { store, onlyBranch } = c.var.visit;
  const branch = await store.branchOf(id);
  if (branch === undefined) throw notFound(id);
  if (!onlyBranch || onlyBranch === branch) return reach(c.var.visit, branch);
  // After a rename, a guest's branch also shows the comments that are filed under its earlier name.
  const isShown = (await store.read(onlyBranch)).comments.some((comment) => comment.id === id);
  return reach(c.var.visit, isShown ? onlyBranch : branch);
}

/** A new pin's line belongs to what is served now, which may be later than the comment's own commit. */
async function pinnedNow(visit: Visit, branch: string, id: string, anchor: Anchor): Promise<Anchor> {
  if (!sourceOf(anchor)) return anchor;
  const commit = anchor.commit ?? servedCommit(visit, branch);
  const comment = (await visit.store.read(branch)).comments.find((each) => each.id === id);
  const dated = commit && commit !== comment?.commit ? { ...anchor, commit } : anchor;
  return (await visit.completeAnchor?.(dated)) ?? dated;
}

async function toActions(
  visit: Visit,
  branch: string,
  id: string,
  patch: z.infer<typeof patchSchema>,
): Promise<Action[]> {
  const { body, anchor, context, attachments, resolution, status = resolution && "resolved" } = patch;
  const actions: Action[] = [];
  if (body !== undefined) actions.push({ type: "edit", id, body });
  if (anchor) {
    assertRecipe(context);
    actions.push({ type: "repin", id, anchor: await pinnedNow(visit, branch, id, anchor), context, attachments });
  }
  if (status === "resolved") {
    const sha = resolution?.sha ?? servedCommit(visit, branch) ?? "";
    // A person who signed in settles a comment. A token that names a commit claims a fix, which the gate looks for.
    const claim = visit.hasToken && resolution?.sha && { fix: unknownFix(sha) };
    actions.push({
      type: "resolve",
      id,
      resolution: { sha, ...(resolution?.note && { note: resolution.note }), ...claim },
    });
  } else if (status)
    actions.push({ type: "mark", id, status, sha: servedCommit(visit, branch), reasonFollows: patch.reasonFollows });
  if (actions.length === 0) throw invalid("the request has no status, resolution, body or anchor");
  return actions;
}

function answerOf({ comments: [comment], remains }: Saved): ChangedComment | undefined {
  return comment && remains ? { ...comment, remains: remains.join(" ") } : comment;
}

export const commentRoutes = new Hono<RouteEnv>()
  .get("/comments", async (c) => {
    const wanted =
      c.req
        .queries("status")
        ?.flatMap((list) => list.split(","))
        .filter(Boolean) ?? [];
    parse(z.object({ status: z.array(status) }), { status: wanted });
    const { store } = c.var.visit;
    const branch = branchFor(c);
    const { comments: all, present } = await store.read(branch);
    const comments = listed(all).filter((each) => wanted.length === 0 || wanted.includes(each.status));
    return c.json({
      comments,
      agents: await activityOn(store.agents, branch, { comments, present }),
    } satisfies CommentsAnswer);
  })

  .post("/comments", async (c) => {
    const { visit } = c.var;
    writer(visit);
    const json = await readJson(c.req.raw);
    const batch = Array.isArray(json);
    if (batch && (json.length === 0 || json.length > MAX_BATCH))
      throw invalid(`a batch holds 1 to ${MAX_BATCH} comments`);
    const posts = batch ? parse(z.array(postSchema), json) : [parse(postSchema, json)];
    const [branch = "", ...others] = new Set(posts.map((post) => branchFor(c, post.branch)));
    if (others.length > 0) throw invalid("the comments of one batch must be on one branch");
    const saved = await save(visit, branch, await Promise.all(posts.map((post) => toPost(visit, branch, post))));
    sweepBehind(visit, branch);
    return c.json(batch ? { comments: saved.comments } : answerOf(saved), 201);
  })

  .patch("/comments/:id", async (c) => {
    const { visit } = c.var;
    writer(visit);
    const id = c.req.param("id");
    const patch = parse(patchSchema, await readJson(c.req.raw));
    const branch = await branchOfComment(c, id);
    const saved = await save(visit, branch, await toActions(visit, branch, id, patch));
    return c.json(patch.body === undefined && !patch.anchor ? saved.comments[0] : answerOf(saved));
  })

  .delete("/comments/:id", async (c) => {
    const { visit } = c.var;
    writer(visit);
    const id = c.req.param("id");
    const branch = await branchOfComment(c, id);
    const saved = await save(visit, branch, [{ type: "withdraw", id }]);
    sweepBehind(visit, branch);
    return c.json(answerOf(saved));
  })

  .post("/comments/:id/replies", async (c) => {
    const { visit } = c.var;
    writer(visit);
    const id = c.req.param("id");
    const { body, draftId } = parse(replySchema, await readJson(c.req.raw));
    const reply = { type: "reply", id, body, seed: await seedFor(visit, id, draftId) } as const;
    return c.json((await save(visit, await branchOfComment(c, id), [reply])).comments[0], 201);
  })

  .post("/comments/:id/send", async (c) => {
    const { visit } = c.var;
    writer(visit);
    const id = c.req.param("id");
    const { keys } = parse(sendSchema, await readJson(c.req.raw));
    return c.json((await save(visit, await branchOfComment(c, id), [{ type: "send", id, keys }])).comments[0]);
  });
