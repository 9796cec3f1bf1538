/** @jsxImportSource hono/jsx */
import { type Context, Hono } from "hono";
import type { Child } from "hono/jsx";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { assertBranch } from "../../review/branch-name.ts";
import { MapleError } from "../../review/error.ts";
import { randomSeed } from "../../review/seed.ts";
import { STATUS_OF_KIND } from "../../route/errors.ts";
import { presentable } from "../failure.ts";
import type { Browser, Team } from "../team.ts";
import { REWORDED, verbIn } from "./inbox/answer.ts";
import { findRow, type InboxBranch, readBranch } from "./inbox/branch-review.ts";
import { BranchView } from "./inbox/branch-view.tsx";
import { CommentView } from "./inbox/comment-view.tsx";
import { listingOf, withHeld } from "./inbox/listing.ts";
import { inboxMedia } from "./inbox/media.ts";
import { BRANCHES_IN_OVERVIEW, Overview } from "./inbox/overview.tsx";
import { ProjectView } from "./inbox/project-view.tsx";
import { type InboxQuery, inboxPath, readQuery } from "./inbox/query.ts";
import { saveAnswer } from "./inbox/save-answer.ts";
import { answerIn } from "./inbox/unsent.tsx";
import { InboxPage } from "./layout.tsx";
import { grantsWithin, signedIn, type ViewerEnv } from "./viewer.tsx";

type InboxContext = Context<ViewerEnv>;

const page = (c: InboxContext, title: string, content: Child, status: ContentfulStatusCode = 200) =>
  c.html(
    <InboxPage title={title} viewer={c.var.viewer}>
      {content}
    </InboxPage>,
    status,
  );

export function inboxRoutes(team: Team) {
  const media = inboxMedia(team);

  async function reviewFor(c: InboxContext, { project, branch = "" }: InboxQuery): Promise<InboxBranch> {
    const [grant] = grantsWithin(c.var.viewer, project, assertBranch(branch));
    const review = await readBranch(team, grant, branch);
    media.note(
      grant,
      review.rows.map(({ comment }) => comment),
    );
    return review;
  }

  return new Hono<ViewerEnv>()
    .use(signedIn(team))

    .get("/", async (c) => {
      const { viewer } = c.var;
      const names = [...new Set(viewer.grants.map(({ project }) => project.id))].sort();
      const listings = await Promise.all(
        names.map(async (name) => {
          const grants = grantsWithin(viewer, name);
          return withHeld(team, grants[0], await listingOf(team, grants), BRANCHES_IN_OVERVIEW);
        }),
      );
      return page(c, "Inbox", <Overview listings={listings} isOwner={viewer.isOwner} />);
    })

    .get("/inbox/:project", async (c) => {
      const { viewer } = c.var;
      const query = readQuery(c.req.param("project"), c.req.query());
      if (!query.branch) {
        const listing = await listingOf(team, grantsWithin(viewer, query.project));
        return page(c, query.project, <ProjectView listing={listing} query={query} isOwner={viewer.isOwner} />);
      }
      const review = await reviewFor(c, query);
      const row = query.comment && findRow(review, query.comment);
      if (row) {
        const view = <CommentView review={review} row={row} query={query} done={verbIn(c.req.query("done"))} />;
        return page(c, `Comment ${row.comment.number} · ${review.branch}`, view);
      }
      const view = <BranchView review={review} query={query} offersEmail={team.settings.mail !== undefined} />;
      return page(c, review.branch, view, query.comment ? 404 : 200);
    })

    .post("/inbox/:project", async (c) => {
      const query = readQuery(c.req.param("project"), c.req.query());
      const { comment = "" } = query;
      const { session } = c.var.browser as Browser;
      const answer = await answerIn(c.req.raw);
      const before = await reviewFor(c, query);
      try {
        await saveAnswer(team, { review: before, name: comment, answer, session: session.id });
        return c.redirect(`${inboxPath(query)}&done=${answer.verb}#answer`, 303);
      } catch (thrown) {
        const review = await reviewFor(c, query).catch(() => before);
        const row = findRow(review, comment);
        if (!row) throw thrown;
        const { code, kind, message: reason } = presentable(team.log, thrown);
        // A reply that failed may still have been saved, so it keeps its draft's id.
        const refused = { reason, words: answer.words, draft: code === REWORDED ? randomSeed() : answer.draft };
        const view = <CommentView review={review} row={row} query={query} refused={refused} />;
        return page(c, `Not saved · Comment ${row.comment.number}`, view, STATUS_OF_KIND[kind]);
      }
    })

    .get("/inbox/:project/media/:key", async (c, next) => {
      const image = await media.get(grantsWithin(c.var.viewer, c.req.param("project")), c.req.param("key"));
      if (!image) return next();
      return c.body(image.bytes, 200, {
        "content-type": image.contentType,
        "cache-control": "no-store",
        vary: "cookie",
      });
    })

    .all("*", () => {
      throw new MapleError("not_found", {
        kind: "not_found",
        problem: "This server has nothing at this address.",
        fix: "Go back to the inbox.",
      });
    });
}
