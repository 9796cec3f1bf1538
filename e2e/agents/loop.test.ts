import { describe, expect, it } from "vitest";
import { CLIENT_IDS, signedInClient } from "./support/clients.ts";
import { startModel } from "./support/model.ts";
import { FIXED_LINE, initializedProject, PICTURE, SOURCE } from "./support/project.ts";
import { maple, say } from "./support/steps.ts";

const BLOCK = "Maple review comment(s) are still open";

describe.each(CLIENT_IDS)("%s, set up by init alone and with no terminal,", (clientId) => {
  it("is blocked, gets the picture, replies and resolves", async () => {
    const project = await initializedProject(clientId);
    const { id } = await project.comment();
    const model = await startModel([
      say("Hello."),
      maple("list_comments"),
      maple("get_comment_context", { id }),
      maple("reply_to_comment", { id, body: "I see it." }),
      // init allows no edits and no commands, so the test commits the fix in the agent's place.
      () => maple("resolve_comment", { id, sha: project.commit({ [SOURCE]: `${FIXED_LINE}\n` }) }),
    ]);
    const client = await signedInClient(clientId, { project, model });
    expect(await client.headless("Say hello.")).toMatchObject({ code: 0 });

    const [, blocked, listed, shown] = model.requests;
    expect(blocked.prompt).toContain(BLOCK);
    expect(blocked.prompt).toContain(id);
    expect(listed.result).toContain("This label is misspelt.");
    expect(shown.result).toContain(SOURCE);
    expect(shown.images).toEqual([PICTURE]);
    expect(project.comments()).toMatchObject([
      { status: "resolved", resolution: { sha: project.git("rev-parse", "HEAD") }, replies: [{ body: "I see it." }] },
    ]);
    expect(model.requests).toHaveLength(6);
  });
});

it("lets Gemini CLI stop after eight blocks, though it calls a tool between them", async () => {
  const project = await initializedProject("gemini");
  const { id } = await project.comment();
  const model = await startModel(({ prompt, turn }) => {
    // Without a way out, a hook that never lets go would show only as a timeout.
    if (turn === 21) return maple("reply_to_comment", { id, body: "I give up.", needsAnswer: true });
    // Gemini CLI takes five calls in a row that are the same for a loop, and ends the turn itself.
    const call = turn % 4 === 1 ? maple("list_comments") : maple("get_comment_context", { id });
    return prompt.includes(BLOCK) ? call : say(`I would rather not, at turn ${turn}.`);
  });
  const client = await signedInClient("gemini", { project, model });
  expect(await client.headless("Say hello.")).toMatchObject({ code: 0 });
  expect(model.requests.filter(({ prompt }) => prompt.includes(BLOCK))).toHaveLength(8);
  expect(model.requests.filter(({ result }) => result.includes(id))).toHaveLength(8);
});

it.each(["claude", "codex"])("leaves start_solo for %s to ask about", async (clientId) => {
  const project = await initializedProject(clientId);
  const model = await startModel([maple("start_solo", { previewUrl: "http://127.0.0.1:9" })]);
  const client = await signedInClient(clientId, { project, model });
  await client.headless("Start solo.");
  expect(model.requests[1].result).toMatch(/requested permissions|approval is unavailable/);
});
