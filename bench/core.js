// The MCP server and the Stop hook, as built, on the file store.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { fileStore } from "../dist/stores/file.js";
import { connect, SERVER } from "./support/agent.js";
import { inTurn, median, ms, ratioRow, timed } from "./support/timing.js";

const path = (file) => fileURLToPath(new URL(file, import.meta.url));
const HOOK = path("../dist/bin/maple-stop-hook.cjs");

function repository(root, name, files = 1) {
  const cwd = join(root, name);
  for (let n = 0; n < files; n++) {
    mkdirSync(join(cwd, `src/${n % 100}`), { recursive: true });
    writeFileSync(join(cwd, `src/${n % 100}/${n}.tsx`), `export const Part = () => <p id="part-${n}">Text</p>;\n`);
  }
  const git = (...args) => execFileSync("git", args, { cwd, stdio: "ignore" });
  git("init", "-b", "feature");
  git("add", ".");
  git("-c", "user.name=Bench", "-c", "user.email=bench@example.test", "-c", "gc.auto=0", "commit", "-m", "Start");
  return cwd;
}

/** Comments of the size that the overlay sends. */
async function post(cwd, count, anchor = { source: "src/0/0.tsx:1:27" }) {
  const fingerprint = "x".repeat(1000);
  const draft = {
    body: "Too close to the edge",
    anchor: { ...anchor, fingerprint },
    context: { url: "http://localhost/" },
  };
  const by = { id: "reviewer", name: "Reviewer", provenance: "server" };
  const change = () => ({
    type: "post",
    seed: crypto.randomUUID().slice(-12),
    draft,
    by,
    at: new Date().toISOString(),
  });
  return (await fileStore({ cwd }).apply("feature", Array.from({ length: count }, change))).comments;
}

async function delivery(cwd) {
  const agent = await connect(SERVER, cwd);
  let { cursor } = await agent.call("wait_for_comments", { timeoutMs: 1000 });
  const whole = [];
  const writes = [];
  for (let round = 0; round < 31; round++) {
    const waiting = agent.call("wait_for_comments", { cursor });
    await sleep(50);
    const start = performance.now();
    writes.push(await timed(() => post(cwd, 1)));
    ({ cursor } = await waiting);
    whole.push(performance.now() - start);
  }
  await agent.close();
  return {
    what: "From storing a comment to a waiting agent's answer, median",
    value: ms(median(whole)),
    baseline: `storing it alone: ${ms(median(writes))}`,
    target: "50 ms",
    met: median(whole) <= 50,
  };
}

async function startUp(cwd) {
  let tools;
  const toList = (script) => async () => {
    let agent;
    const time = await timed(async () => {
      agent = await connect(script, cwd);
      tools = await agent.ask("tools/list");
    });
    await agent.close();
    return time;
  };
  const [empty, ours] = await inTurn(15, toList(path("support/empty-server.js")), toList(SERVER));
  const bytes = Buffer.byteLength(JSON.stringify(tools));
  return [
    ratioRow("`maple-mcp`, start to `tools/list`", ours, empty, "an empty, unbundled SDK server", 0.7),
    {
      what: `\`tools/list\`, ${tools.tools.length} tools`,
      value: `${bytes} bytes`,
      target: "5,000 bytes",
      met: bytes <= 5000,
    },
  ];
}

function runNode(cwd, ...args) {
  const options = {
    cwd,
    input: JSON.stringify({ session_id: "bench", cwd, stop_hook_active: false }),
    env: { PATH: process.env.PATH, TMPDIR: cwd },
  };
  return () =>
    timed(() => {
      const { stdout } = spawnSync(process.execPath, args, options);
      if (args[0] === HOOK && !stdout.includes("still open")) throw new Error("The hook did not block.");
    });
}

/** Such a hook also reads the board of agents, and tells its server of the stop. */
async function hookOfListener(cwd) {
  const agent = await connect(SERVER, cwd);
  await agent.call("get_comment_context", { id: "1" });
  const [bare, hook] = await inTurn(41, runNode(cwd, "-e", "0"), runNode(cwd, HOOK));
  await agent.close();
  return ratioRow("The same, for an agent that is listening", hook, bare, "`node -e 0`", 2);
}

async function growth(root, usual) {
  const large = repository(root, "large", 50_000);
  const asks = [];
  for (const [cwd, comments] of [
    [usual, 0],
    [large, 999],
  ]) {
    if (comments) await post(cwd, comments);
    const [{ id }] = await post(cwd, 1, { selector: "#part-4321" });
    const agent = await connect(SERVER, cwd);
    const call = (name, input) => () => timed(() => agent.call(name, input));
    asks.push(await inTurn(5, runNode(cwd, HOOK), call("list_comments", {}), call("get_comment_context", { id })));
    await agent.close();
  }
  const names = ["The hook", "`list_comments`", "`get_comment_context` with guesses"];
  return names.map((name, index) =>
    ratioRow(`${name}, with 1,000 comments and 50,000 files`, asks[1][index], asks[0][index], "a tenth of both", 12),
  );
}

export default async function measure() {
  const root = mkdtempSync(join(tmpdir(), "maple-bench-"));
  try {
    const small = repository(root, "small");
    const usual = repository(root, "usual", 5000);
    await post(usual, 100);
    const [bare, hook] = await inTurn(41, runNode(usual, "-e", "0"), runNode(usual, HOOK));
    const listening = await hookOfListener(usual);
    return [
      await delivery(small),
      ...(await startUp(small)),
      ratioRow("The hook, with 100 open comments", hook, bare, "`node -e 0`", 2),
      listening,
      ...(await growth(root, usual)),
    ];
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
