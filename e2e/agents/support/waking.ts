import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { readIfThere } from "../../../src/git/read-if-there.ts";
import { fileBoard } from "../../../src/stores/file/board.ts";
import { startModel } from "./model.ts";
import { SOURCE } from "./project.ts";
import { maple, say } from "./steps.ts";

export const WAKE = /A reviewer has written on \d+ Maple review comment/;

export const agentsOf = ({ dir }) => fileBoard(join(dir, ".maple")).list("feature");

/** The ids of a client's processes that are Maple's server, hooks or command. */
export const maplesProcesses = (client) =>
  client.processes().filter((pid) => /maple(-mcp|-stop-hook|\.js)/.test(readIfThere(`/proc/${pid}/cmdline`)));

const LOOK = "Look at the Maple review.";

/**
 * A model that lists the comments when `openListening` asks it to. `stepsFor(ids)` gives its steps for the comments
 * that it is woken for. While its `failure` is set, that is its answer.
 */
export async function wakeableModel(stepsFor) {
  const steps = [];
  const model = await startModel(({ prompt, tools }) => {
    if (model.failure) return model.failure.clone();
    const hasTools = tools.some((name) => name.endsWith("list_comments"));
    if (WAKE.test(prompt)) steps.push(...stepsFor([...new Set(prompt.match(/(loc|gh)_\w+/g))]));
    else if (prompt.includes(LOOK) && hasTools) steps.push(maple("list_comments"), say("Nothing to do."));
    return steps.shift();
  });
  return model;
}

/** The same, reading and resolving each comment. The test commits the fix in the agent's place. */
export function fixingModel(project) {
  const resolve = (id) => () => {
    const sha = project.commit({ [SOURCE]: `${project.read(SOURCE)}// ${id}\n` });
    return maple("resolve_comment", { id, sha });
  };
  return wakeableModel((ids) => ids.flatMap((id) => [maple("get_comment_context", { id }), resolve(id)]));
}

const hasServerHeardStop = ({ env }) =>
  readdirSync(env.TMPDIR).some((folder) => existsSync(join(env.TMPDIR, folder, "stop-taken")));

/** Opens a client in a terminal, has it list the comments once, and leaves it idle. */
export async function openListening(client, model, args = []) {
  const terminal = await client.interactive(args);
  const hasTools = () => model.requests.at(-1)?.tools.some((name) => name.endsWith("list_comments"));
  // A client takes a prompt before its servers have started.
  for (let attempt = 1; !hasTools(); attempt++) {
    const earlier = model.requests.length;
    await terminal.type(`${LOOK} (${attempt})`);
    // Gemini CLI ignores an Enter that comes too soon after a paste.
    const again = setInterval(terminal.press, 2_000, "Enter");
    try {
      await expect.poll(() => model.requests.length, { timeout: 60_000 }).toBeGreaterThan(earlier);
    } finally {
      clearInterval(again);
    }
  }
  await terminal.shows("Nothing to do.");
  // Those words show before the Stop hook has run, and a comment stored until then would be a block and no wake.
  if (client.env.MAPLE_HOOK !== "off") await expect.poll(() => hasServerHeardStop(client)).toBe(true);
  return terminal;
}
