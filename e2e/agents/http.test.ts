import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { serveInProcess } from "../serve/in-process.ts";
import { caller } from "../serve/team-server.ts";
import { tempRepo, writeFiles } from "../support/repo.ts";
import { signedInClient } from "./support/clients.ts";
import { startModel } from "./support/model.ts";
import { PICTURE, SOURCE } from "./support/project.ts";
import { maple } from "./support/steps.ts";

const SHA = "0123456789abcdef0123456789abcdef01234567";

/** The settings that the manual gives. Each returns the arguments for the client's run. */
const SET_UP = {
  async "claude mcp add"({ client, url, token }) {
    const add = ["mcp", "add", "--transport", "http", "maple", url, "--header", `Authorization: Bearer ${token}`];
    expect(await client.start("claude", ...add).exited).toMatchObject({ code: 0 });
    return ["--allowedTools", "mcp__maple"];
  },
  "claude with .mcp.json"({ project, url }) {
    const server = { type: "http", url, headers: { Authorization: `Bearer \${MAPLE_TOKEN}` } };
    writeFiles(project.dir, { ".mcp.json": JSON.stringify({ mcpServers: { maple: server } }) });
    return ["--allowedTools", "mcp__maple"];
  },
  "codex with config.toml"({ client, url }) {
    const lines = [`url = "${url}"`, 'bearer_token_env_var = "MAPLE_TOKEN"', 'default_tools_approval_mode = "approve"'];
    appendFileSync(join(client.home, ".codex/config.toml"), `\n[mcp_servers.maple]\n${lines.join("\n")}\n`);
    return [];
  },
  "gemini with settings.json"({ project, url }) {
    const server = { httpUrl: url, headers: { Authorization: "Bearer $MAPLE_TOKEN" }, trust: true };
    writeFiles(project.dir, { ".gemini/settings.json": JSON.stringify({ mcpServers: { maple: server } }) });
    return [];
  },
};

const NAMES = { claude: "Claude Code", codex: "Codex", gemini: "Gemini CLI" };

it.each(Object.keys(SET_UP))(
  "%s waits, gets the picture and resolves over HTTP, with nothing installed",
  async (way) => {
    const [clientId] = way.split(" ");
    const { origin, token } = await serveInProcess();
    const member = caller(origin, token);
    const review = async () => (await member("GET", "/comments?branch=feature")).json;
    const model = await startModel([
      maple("wait_for_comments", { branch: "feature" }),
      () => maple("get_comment_context", { id: posted.id }),
      async () => {
        await member("POST", `/comments/${posted.id}/replies`, { body: "And make it blue" });
        return maple("resolve_comment", { id: posted.id, sha: SHA });
      },
      () => maple("resolve_comment", { id: posted.id, sha: SHA }),
    ]);
    const project = tempRepo({ [SOURCE]: "\n" });
    const client = await signedInClient(clientId, { project, model, env: { MAPLE_TOKEN: token } });
    const args = await SET_UP[way]({ client, project, token, url: `${origin}/api/maple/mcp` });

    const run = client.headless("Follow the Maple review.", args);
    await expect
      .poll(async () => (await review()).agents, { timeout: 120_000, interval: 200 })
      .toMatchObject({ state: "listening", name: NAMES[clientId] });
    const anchor = { source: `${SOURCE}:1:1` };
    const posted = await member.comment("feature", "This label is misspelt.", { picture: PICTURE, anchor });
    expect(await run).toMatchObject({ code: 0 });

    const [, waited, shown, refused] = model.requests;
    expect(waited.result).toContain("This label is misspelt.");
    expect(shown.result).toContain(SOURCE);
    expect(shown.images).toEqual([PICTURE]);
    expect(refused.result).toContain("And make it blue");
    expect((await review()).comments).toMatchObject([{ status: "resolved", resolution: { sha: SHA } }]);
  },
);
