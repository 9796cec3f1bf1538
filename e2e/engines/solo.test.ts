import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { describe, expect, it, onTestFinished } from "vitest";
import { createRoute } from "../../src/route/core.ts";
import { html } from "../overlay/site.ts";
import { runBin, startBin } from "../support/bins.ts";
import { tempDir, tempRepo } from "../support/repo.ts";
import { ENGINES, useEngine } from "./support/engine.ts";
import { handsOn } from "./support/overlay.ts";

/** A static preview over https, which has the overlay's files and no route. */
async function startPreview() {
  const dir = tempDir();
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout key -out cert";
  execFileSync("openssl", request.split(" "), { cwd: dir, stdio: "pipe" });
  const scripts = createRoute({ admit: () => undefined });
  const page = () => new Response(html("<h1>Orders</h1>"), { headers: { "content-type": "text/html" } });
  const answer = (request) => (request.url.endsWith(".js") ? scripts(request) : page());
  const server = createServer(
    { key: readFileSync(join(dir, "key")), cert: readFileSync(join(dir, "cert")) },
    getRequestListener(answer, { overrideGlobalObjects: false }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `https://127.0.0.1:${server.address().port}`;
}

describe.each(ENGINES)("a solo review of an https preview in %s", (engine) => {
  const newPage = useEngine(engine);

  async function openLink() {
    const cwd = tempRepo().dir;
    const solo = startBin("maple", ["solo", await startPreview(), "--no-open"], { cwd });
    const [link] = await solo.printed(/https:\/\/\S+(?=\n)/);
    const page = await newPage();
    await page.goto(link);
    return { cwd, solo, ui: handsOn(page) };
  }

  if (engine === "webkit") {
    it("says that Safari cannot reach the computer, and what to use", async () => {
      const { ui } = await openLink();
      await ui.shows(".notice", "Safari does not let an https page reach your computer. Open the solo link in Chrome");
    });
    return;
  }

  it("saves a comment on this machine, and says what to check once the command has ended", async () => {
    const { cwd, solo, ui } = await openLink();
    await ui.pick("h1");
    await ui.send("Too small");
    await ui.pin(1);
    expect((await runBin("maple", ["list"], { cwd })).stdout).toContain("Too small");

    solo.child.kill();
    await ui.shows(".notice", 'Check that "maple solo" or your agent still runs');
  });
});
