import { expect, it } from "vitest";
import { caller, startTeamServer, visitor } from "../serve/team-server.ts";

const DAY_MS = 86_400_000;
const reviewPath = (branch) => `/comments?branch=${encodeURIComponent(branch)}`;

/**
 * Today's server on what a release's server stored. `restore` gives `{ cwd }` or `{ env }` for a new copy of that, and
 * `stored` has the credentials that the release gave out, which open nothing else, and what it read back.
 */
export function teamSuite(stored, restore) {
  const { tokens, invitations, revoked, reviews, pictures } = stored;

  async function upgrade(daysLater = 1) {
    const { cwd, env } = await restore();
    const clock = {
      NODE_OPTIONS: `--import=${new URL("clock.js", import.meta.url)}`,
      CLOCK_STARTS_AT: new Date(Date.parse(stored.madeAt) + daysLater * DAY_MS).toISOString(),
    };
    return startTeamServer({ cwd, env: { ...env, ...clock } });
  }

  /** The pass reads the reviews that its invitation is for, and no other. */
  async function expectReach(origin, pass, invitation) {
    const call = caller(origin, pass, new URL(invitation.page).origin);
    for (const { branch, comments } of reviews.filter(({ project }) => project === invitation.project)) {
      const isInvited = (invitation.branch ?? branch) === branch;
      expect(await call("GET", reviewPath(branch))).toMatchObject(isInvited ? { json: { comments } } : { status: 403 });
    }
    return call;
  }

  it("gives each token its own project's comments, threads and pictures, and takes more", async () => {
    const { origin } = await upgrade();
    for (const { project, branch, comments } of reviews) {
      const call = caller(origin, tokens[project]);
      expect((await call("GET", reviewPath(branch))).json).toMatchObject({ comments });
      for (const { key } of comments.flatMap(({ attachments = [] }) => attachments)) {
        expect((await call("GET", `/media/${key}`)).bytes.toString("base64")).toBe(pictures[key]);
      }
      const added = await call.comment(branch, "After the upgrade");
      expect(added.number).toBe(comments.length + 1);
      expect((await call("GET", reviewPath(branch))).json).toMatchObject({ comments: [...comments, added] });
    }
  });

  it("keeps guests signed in, as the authors of their comments, and lets new ones follow the invitations", async () => {
    const { origin } = await upgrade();
    const edits = [];
    for (const invitation of invitations) {
      const { guest, page, secret, project } = invitation;
      const call = await expectReach(origin, guest.pass, invitation);
      const returned = await visitor(origin, { cookie: guest.cookie }).signIn(page);
      await expectReach(origin, returned.pass, invitation);
      const newcomer = visitor(origin);
      await newcomer.accept(`${origin}/sign-in?invitation=${secret}`);
      const other = await expectReach(origin, (await newcomer.signIn(page)).pass, invitation);

      const [{ id }] = reviews.find((review) => review.project === project).comments;
      for (const who of [other, call]) edits.push((await who("PATCH", `/comments/${id}`, { body: "Darker" })).status);
    }
    expect(edits).toEqual(invitations.flatMap(() => [403, 200]));
  });

  it("shows a new owner every project and review, and makes no old guest an owner", async () => {
    const server = await upgrade();
    const owner = await server.owner();
    const [projects, inbox] = [await owner("/projects"), await owner("/")];
    for (const project of Object.keys(tokens)) expect(projects.text).toContain(`/projects/${project}`);
    for (const { project, branch, comments } of reviews) {
      const address = `/inbox/${project}?branch=${encodeURIComponent(branch)}`;
      for (const { body } of comments.filter(({ status }) => status !== "resolved")) {
        expect(inbox.text).toContain(address);
        expect((await owner(address)).text).toContain(body);
      }
    }
    for (const { guest } of invitations) {
      expect((await visitor(server.origin, { cookie: guest.cookie })("/projects")).status).toBe(403);
    }
  });

  it("refuses what was revoked then, and the invitations once they have expired", async () => {
    const follow = async ({ origin }, secret) => (await visitor(origin)(`/sign-in?invitation=${secret}`)).status;
    const read = async ({ origin }, secret) => (await caller(origin, secret)("GET", reviewPath("feature"))).status;
    const soon = await upgrade();
    expect([await read(soon, revoked.token), await follow(soon, revoked.invitation)]).toEqual([401, 403]);
    const late = await upgrade(400);
    for (const { secret, guest, project } of invitations) {
      const answers = [await follow(late, secret), await read(late, guest.pass), await read(late, tokens[project])];
      expect(answers).toEqual([403, 401, 200]);
    }
  });
}
