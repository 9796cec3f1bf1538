// The measurements of bench/agents.js. They are written as tests, since the clients' harness cleans up through vitest.
import { appendFileSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { signedInClient } from "../../e2e/agents/support/clients.ts";
import { initializedProject } from "../../e2e/agents/support/project.ts";
import { agentsOf, fixingModel, maplesProcesses, openListening, WAKE } from "../../e2e/agents/support/waking.ts";
import { localSender } from "../../e2e/core/review.ts";
import { binPath } from "../../e2e/support/bins.ts";
import { startFakeGitHub } from "../../e2e/support/fake-github.ts";
import { median, ms } from "./timing.js";

const ROUNDS = 9;
const IDLE_MS = 60_000;
/** Linux counts a process's time in hundredths of a second. */
const MS_PER_TICK = 10;

const report = (row) => appendFileSync(process.env.BENCH_ROWS, `${JSON.stringify(row)}\n`);

/** The processor time of Maple's own processes, and of those that they have run. */
function maplesTimeMs(client) {
  const ticksOf = (pid) =>
    readFileSync(`/proc/${pid}/stat`, "utf8")
      .replace(/^.*\) /s, "")
      .split(" ")
      .slice(11, 15);
  const pids = maplesProcesses(client);
  expect(pids).not.toEqual([]);
  return pids.flatMap(ticksOf).reduce((sum, ticks) => sum + Number(ticks) * MS_PER_TICK, 0);
}

async function untilIdle(project) {
  await expect.poll(() => agentsOf(project)).toMatchObject([{ listening: true, claims: [] }]);
  await sleep(2_000);
}

async function measureIdle(what, { project, client, model, github }) {
  await untilIdle(project);
  await sleep(10_000);
  const counted = () => github?.requests.filter((request) => request.counted).length ?? 0;
  const counts = () => [maplesTimeMs(client), model.requests.length, counted()];
  const before = counts();
  await sleep(IDLE_MS);
  const [timeMs, calls, requests] = counts().map((now, index) => now - before[index]);
  report({
    what: `Listening: ${what}`,
    value: `${((100 * timeMs) / IDLE_MS).toFixed(2)}% of a core, ${calls} model calls${github ? `, ${requests} counted requests` : ""}`,
    target: "1%, and none",
    met: timeMs / IDLE_MS < 0.01 && calls + requests === 0,
  });
}

async function setUp(clientId, github) {
  const env = github?.env(github.addUser("developer")) ?? {};
  const project = await initializedProject(clientId, {
    env,
    initArgs: github ? ["--store", "github", "--repo", "acme/shop"] : [],
  });
  const model = await fixingModel(project);
  return { project, model, github, env, client: await signedInClient(clientId, { project, model, env }) };
}

it.each([
  ["claude", "Claude Code"],
  ["codex", "Codex"],
])("%s on files", async (clientId, name) => {
  const setting = await setUp(clientId);
  const { project, model } = setting;
  const terminal = await openListening(setting.client, setting.model);
  async function msToRequest(pattern, cause) {
    await untilIdle(project);
    const earlier = model.requests.length;
    const causedAt = await cause();
    const caused = () => model.requests.slice(earlier).find(({ prompt }) => pattern.test(prompt));
    await expect.poll(caused).toBeDefined();
    return caused().at - causedAt;
  }

  const [woken, typed] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    woken.push(await msToRequest(WAKE, async () => Date.parse((await project.comment()).createdAt)));
    typed.push(await msToRequest(/Hello/, () => terminal.type(`Hello ${round}.`).then(Date.now)));
  }
  report({
    what: `From storing a comment to the request of an idle ${name}`,
    value: `${ms(median(woken))}, slowest ${ms(Math.max(...woken))}`,
    baseline: `from pressing Enter: ${ms(median(typed))}`,
    target: "1.5 s",
    met: Math.max(...woken) <= 1_500,
  });
  await measureIdle(`${name}, on files`, setting);
});

it.each(["Claude Code", "`maple work`"])("%s on GitHub", async (name) => {
  const github = await startFakeGitHub();
  github.openPull({ branch: "feature" });
  const setting = await setUp("claude", github);
  const send = await localSender(setting.project.dir, setting.env);
  const { comments } = await send("POST", "/comments", Array(20).fill({ body: "Too close to the edge" }));
  for (const { id } of comments) await send("PATCH", `/comments/${id}`, { status: "resolved" });
  if (name === "Claude Code") await openListening(setting.client, setting.model);
  else setting.client.start("node", binPath("maple"), "work");
  await measureIdle(`${name}, on GitHub`, setting);
});
