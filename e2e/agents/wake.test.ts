import { describe, expect, it } from "vitest";
import { signedInClient } from "./support/clients.ts";
import { initializedProject, SOURCE } from "./support/project.ts";
import { agentsOf, fixingModel, maplesProcesses, openListening, WAKE, wakeableModel } from "./support/waking.ts";

/** A client in a terminal, which has listed the comments once and now waits for a prompt. */
async function idleClient(clientId, project) {
  const model = await fixingModel(project);
  const client = await signedInClient(clientId, { project, model });
  return { model, client, terminal: await openListening(client, model) };
}

const statuses = (project) => project.comments().map(({ status }) => status);
const wakesOf = ({ requests }) => requests.filter(({ prompt }) => WAKE.test(prompt));

describe.each(["claude", "codex"])("an idle %s", (clientId) => {
  it("is woken once by a burst, again by a reopening and a reply, and leaves nothing behind", async () => {
    const project = await initializedProject(clientId);
    const { model, client, terminal } = await idleClient(clientId, project);
    const drafts = ["One", "Two", "Three"].map((body) => ({ body, anchor: { source: `${SOURCE}:1:1` } }));
    const { comments } = await project.send("POST", "/comments", drafts);
    await expect.poll(() => statuses(project), { timeout: 60_000 }).toEqual(["resolved", "resolved", "resolved"]);
    expect(wakesOf(model)).toHaveLength(1);
    for (const { id } of comments) expect(wakesOf(model)[0].prompt).toContain(id);
    await expect.poll(() => agentsOf(project)).toMatchObject([{ listening: true, claims: [] }]);

    await project.send("PATCH", `/comments/${comments[1].id}`, { status: "needs_reverify" });
    await expect.poll(() => wakesOf(model)).toHaveLength(2);
    await expect.poll(() => statuses(project), { timeout: 60_000 }).toEqual(["resolved", "resolved", "resolved"]);
    await expect.poll(() => agentsOf(project)).toMatchObject([{ listening: true, claims: [] }]);

    await project.send("POST", `/comments/${comments[2].id}/replies`, { body: "And make it bold." });
    await expect.poll(() => model.requests.some(({ result }) => result.includes("And make it bold."))).toBe(true);
    await expect.poll(() => agentsOf(project)).toMatchObject([{ listening: true, claims: [] }]);
    expect(wakesOf(model)).toHaveLength(3);

    await terminal.close();
    // Codex's daemon keeps the thread, and so Maple's server, for a minute more.
    await expect.poll(async () => (await agentsOf(project)).filter(({ listening }) => listening)).toEqual([]);
    await project.comment();
    await expect.poll(() => maplesProcesses(client), { timeout: 90_000, interval: 500 }).toEqual([]);
    expect(await agentsOf(project)).toEqual([]);
    expect(wakesOf(model)).toHaveLength(3);
  }, 240_000);
});

it("still wakes Claude Code after /clear, and leaves no waiter when it is killed", async () => {
  const project = await initializedProject("claude");
  const { client, terminal } = await idleClient("claude", project);
  await terminal.type("/clear");
  await project.comment();
  await expect.poll(() => statuses(project), { timeout: 60_000 }).toEqual(["resolved"]);
  await expect.poll(() => agentsOf(project)).toMatchObject([{ listening: true, claims: [] }]);
  await project.comment();
  await expect.poll(() => statuses(project), { timeout: 60_000 }).toEqual(["resolved", "resolved"]);

  process.kill(terminal.pid, "SIGKILL");
  await expect.poll(() => agentsOf(project)).toEqual([]);
  await terminal.close();
  await expect.poll(client.processes).toEqual([]);
}, 180_000);

it("says that an idle Gemini CLI is not listening", async () => {
  const project = await initializedProject("gemini");
  await idleClient("gemini", project);
  await expect.poll(() => agentsOf(project)).toMatchObject([{ name: "Gemini CLI", listening: false }]);
}, 180_000);

it("gives up the claim when the model's API fails in a woken turn, and wakes Claude Code for the next comment", async () => {
  const project = await initializedProject("claude");
  const { model } = await idleClient("claude", project);
  model.failure = Response.json({ type: "error", error: { type: "authentication_error" } }, { status: 403 });
  await project.comment();
  await expect.poll(() => wakesOf(model).length).toBeGreaterThan(0);
  await expect.poll(() => agentsOf(project)).toMatchObject([{ listening: true, claims: [] }]);

  model.failure = undefined;
  await project.comment();
  await expect.poll(() => statuses(project)[1], { timeout: 60_000 }).toBe("resolved");
}, 180_000);

it.each([
  ["claude", [], false],
  ["codex", ["--no-daemon"], true],
])(
  "gives up the claim of %s %j when its user interrupts a woken turn",
  async (clientId, args, listening) => {
    const project = await initializedProject(clientId);
    const neverAnswers = () => new Promise(() => {});
    const model = await wakeableModel(() => [neverAnswers]);
    const terminal = await openListening(await signedInClient(clientId, { project, model }), model, args);
    await project.comment();
    await expect.poll(() => wakesOf(model)).toHaveLength(1);
    expect(await agentsOf(project)).toMatchObject([{ claims: [{ stage: "working" }] }]);
    terminal.press("Escape");
    await expect.poll(() => agentsOf(project)).toMatchObject([{ listening, claims: [] }]);
  },
  180_000,
);

it("leaves a Codex alone that has MAPLE_HOOK=off and no daemon", async () => {
  const project = await initializedProject("codex");
  const model = await fixingModel(project);
  const client = await signedInClient("codex", { project, model, env: { MAPLE_HOOK: "off" } });
  await openListening(client, model, ["--no-daemon"]);
  expect(await agentsOf(project)).toMatchObject([{ name: "Codex", listening: false }]);
}, 180_000);
