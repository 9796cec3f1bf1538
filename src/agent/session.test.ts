import { expect, it } from "vitest";
import { tempDir } from "../../e2e/support/repo.ts";
import { randomSeed } from "../review/seed.ts";
import { fileStoreAt } from "../stores/file/store.ts";
import { act } from "../stores/store.ts";
import { commentContext } from "./context.ts";
import { listComments } from "./list.ts";
import { replyToComment } from "./reply.ts";
import { resolveComment } from "./resolve.ts";

it("runs the tools on a store and a user alone, as a server would", async () => {
  const user = { id: "ci", name: "CI", provenance: "server" };
  const session = { store: fileStoreAt(tempDir()), user: async () => user };
  const draft = { body: "Too tight", anchor: { source: "src/app.tsx:3:1" } };
  const [{ id }] = (await act(session.store, "feature", user, [{ type: "post", seed: randomSeed(), draft }])).comments;

  await expect(listComments(session, {})).rejects.toMatchObject({ code: "no_branch" });
  expect((await listComments(session, { branch: "feature" })).json).toMatchObject([{ id }]);
  expect(await commentContext(session, { id })).toMatchObject({
    json: { comment: draft },
    hints: [expect.stringContaining("no checkout")],
  });
  await replyToComment(session, "agent", { id, body: "On it" });
  expect((await resolveComment(session, { actor: "person" }, { id, sha: "abc1234" })).json).toMatchObject({
    status: "resolved",
    replies: [{ author: { ...user, agent: true } }],
  });
});
