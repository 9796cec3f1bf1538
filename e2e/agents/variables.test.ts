import { expect, it } from "vitest";
import { fileKeyOf } from "../../src/stores/image-key.ts";
import { storedComment } from "../setup/project.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { listen } from "../support/listen.ts";
import { signedInClient } from "./support/clients.ts";
import { startModel } from "./support/model.ts";
import { initializedProject, PICTURE } from "./support/project.ts";
import { maple, say } from "./support/steps.ts";

/** A public repository whose one comment counts only for whoever trusts its author, with its picture in a bucket. */
async function outsidersReview() {
  const github = await startFakeGitHub({ isPrivate: false });
  github.openPull();
  github.addUser("designer", { permission: "none" });
  const image = { bytes: PICTURE, contentType: "image/png" };
  const attachments = [
    { connector: "s3", key: await fileKeyOf("picture", image), contentType: "image/png", source: "capture" },
  ];
  const fence = { version: 1, branch: "feature", comments: [storedComment({ id: "gh_1_1", attachments })] };
  github.addComment(1, "designer", `\`\`\`maple\n${JSON.stringify(fence)}\n\`\`\``);

  const bucket = await listen(({ headers }) => {
    const isSigned = headers.get("authorization")?.includes("Credential=made-up-id/");
    if (!isSigned || headers.get("x-amz-security-token") !== "made-up-session")
      return new Response("", { status: 403 });
    return new Response(PICTURE, { headers: { "content-type": "image/png" } });
  });
  const shell = {
    GITHUB_TOKEN: github.addUser("developer"),
    MAPLE_TRUSTED_AUTHORS: "designer",
    MAPLE_S3_URL: `${bucket}/pictures`,
    AWS_ACCESS_KEY_ID: "made-up-id",
    AWS_SECRET_ACCESS_KEY: "made-up-secret",
    AWS_SESSION_TOKEN: "made-up-session",
  };
  return { store: github.env(), shell };
}

it.each([
  ["Codex", "codex", {}],
  // With GITHUB_SHA, Gemini CLI withholds the most that it ever does, and from the hook too.
  ["Gemini CLI in GitHub Actions", "gemini", { GITHUB_SHA: "0".repeat(40) }],
])("gives the server and the hook the shell's variables in %s", async (_name, clientId, job) => {
  const { store, shell } = await outsidersReview();
  const initArgs = ["--repo", `${store.MAPLE_GITHUB_OWNER}/${store.MAPLE_GITHUB_REPO}`];
  const project = await initializedProject(clientId, { initArgs, env: store });
  const id = "gh_1_1";
  const model = await startModel([
    say("Hello."),
    maple("get_comment_context", { id }),
    maple("reply_to_comment", { id, body: "Which button?", needsAnswer: true }),
  ]);
  const client = await signedInClient(clientId, { project, model, env: { ...shell, ...job } });
  expect(await client.headless("Say hello.")).toMatchObject({ code: 0 });

  const [, blocked, shown] = model.requests;
  expect(blocked.prompt).toContain(id);
  expect(shown.result).toContain("The button is too small.");
  expect(shown.images, shown.result).toEqual([PICTURE]);
});
