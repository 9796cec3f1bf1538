import { Hono } from "hono";
import * as z from "zod/mini";
import { anchorSchema } from "../review/anchor.ts";
import { attachmentSchema, authorSchema } from "../review/comment.ts";
import { contextSchema } from "../review/context.ts";
import { MapleError } from "../review/error.ts";
import { fixSchema } from "../review/fix/schema.ts";
import { presenceSchema } from "../review/presence.ts";
import { checkSchema, suggestionSchema } from "../review/suggestion/schema.ts";
import { assertMayApprove } from "../route/approvals.ts";
import { parse, readJson } from "../route/body.ts";
import { ROUTE_PATH } from "../route/core.ts";
import { branchFor, type RouteEnv } from "../route/visit.ts";
import { pullNumberIn, type TeamVisit } from "./visit.ts";

const text = z.optional(z.string());
const id = z.string();
const seed = z.string().check(z.regex(/^[0-9a-f]{12}$/));
const short = z.string().check(z.maxLength(255));
const attachments = z.optional(z.array(attachmentSchema));

const change = <Type extends string, Shape extends z.core.$ZodShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), by: authorSchema, at: z.iso.datetime(), ...shape });

const draft = z.object({
  body: z.string(),
  anchor: z.optional(anchorSchema),
  context: z.optional(contextSchema),
  suggestions: z.optional(z.array(suggestionSchema)),
  commit: text,
  label: text,
  attachments,
});

const attempt = z.object({
  sha: short,
  note: text,
  attachments,
  uncommitted: z.optional(z.boolean()),
  check: z.optional(checkSchema),
  fix: z.optional(fixSchema),
  unpushedAt: text,
});

const changesSchema = z.object({
  changes: z
    .array(
      z.discriminatedUnion("type", [
        change("post", { seed, draft }),
        change("reply", { id, seed, body: z.string(), needsAnswer: z.optional(z.boolean()) }),
        change("resolve", { id, resolution: attempt, ifStill: text }),
        change("illustrate", { id, resolvedAt: short, attachment: attachmentSchema, check: z.optional(checkSchema) }),
        change("mark", {
          id,
          status: z.enum(["open", "needs_reverify", "orphaned"]),
          sha: z.optional(short),
          reasonFollows: z.optional(z.boolean()),
        }),
        change("edit", { id, body: z.string() }),
        change("repin", { id, anchor: anchorSchema, context: z.optional(contextSchema), attachments }),
        change("send", { id, keys: z.array(short) }),
        change("withdraw", { id }),
        change("approve", { seed, commit: short, note: text }),
        change("unapprove", { id }),
      ]),
    )
    .check(z.maxLength(1_000)),
});

/** Each agent calls this several times a minute, for as long as it runs. */
export const BOARD_PATH = `${ROUTE_PATH}/store/agents`;

/** The project's store itself, for `MAPLE_STORE=server`. A token vouches for the authors that it names. */
export const storeRoutes = new Hono<RouteEnv>()
  .use("/store/*", (c, next) => {
    if (!(c.var.visit as TeamVisit).caller.pass) return next();
    throw new MapleError("not_a_token", {
      kind: "forbidden",
      problem: "This path is for agents' tokens, not for reviewers.",
      fix: "Make one with `maple serve token add <project>`.",
    });
  })

  .get("/store", async (c) => {
    const { store } = c.var.visit;
    const comment = c.req.query("comment");
    if (comment !== undefined) return c.json({ branch: (await store.branchOf(comment)) ?? null });
    return c.json(await store.read(branchFor(c)));
  })

  .get("/store/pull-requests", async (c) => {
    const known = c.var.visit.store.pullRequests;
    const number = pullNumberIn(c.req.query("number"));
    if (!known) return c.json({ pullRequests: [] });
    if (!number && !c.req.query("branch")) return c.json({ pullRequests: await known.open() });
    const found = await (number ? known.withNumber(number) : known.ofBranch(branchFor(c)));
    return c.json({ pullRequests: found ? [found] : [] });
  })

  .get("/store/lacking-fixes", async (c) => {
    const { store } = c.var.visit;
    const number = pullNumberIn(c.req.query("number"));
    const pull = number ? await store.pullRequests?.withNumber(number) : undefined;
    if (!pull) return c.json({ ids: [] });
    const { comments } = await store.read(pull.branch, pull.number);
    return c.json({ ids: await store.pullRequests?.lackingFixes(pull, comments) });
  })

  .get("/store/agents", async (c) => c.json({ agents: await c.var.visit.store.agents.list(branchFor(c)) }))

  .post("/store/agents", async (c) => {
    const presence = parse(presenceSchema, await readJson(c.req.raw));
    return c.json({ agents: await c.var.visit.store.agents.post(branchFor(c), presence) });
  })

  .delete("/store/agents", async (c) => {
    await c.var.visit.store.agents.remove(branchFor(c), parse(z.object({ id: short }), c.req.query()).id);
    return c.json({});
  })

  .post("/store", async (c) => {
    const { changes } = parse(changesSchema, await readJson(c.req.raw));
    if (changes.some(({ type }) => type === "approve")) assertMayApprove(c.var.visit);
    const { warnings = [], ...changed } = await c.var.visit.store.apply(branchFor(c), changes);
    // They may name the database's address or a path on the server, so they are for its log.
    for (const warning of warnings) c.var.visit.warn?.(warning);
    return c.json(changed);
  });
