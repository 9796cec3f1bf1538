// The requests that each operation makes to the stand-in for GitHub. A 304 is not counted against the rate limit.
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { createMapleHandler } from "../dist/route.js";
import { githubStore } from "../dist/stores/github.js";
import { createFakeGitHub } from "../e2e/support/fake-github/index.js";
import { connect, SERVER } from "./support/agent.js";
import { listen } from "./support/listen.js";
import { ms, timed } from "./support/timing.js";

export default async function measure() {
  const github = createFakeGitHub();
  const server = await listen(github.handle);
  github.webUrl = server.url;
  const { branch, head } = github.openPull();
  const store = githubStore({ owner: "acme", repo: "shop", apiUrl: github.apiUrl, token: github.addUser("reviewer") });
  const route = createMapleHandler({ store, branch, user: () => ({ id: "reviewer", name: "Reviewer" }) });
  const draft = { body: "Too close to the edge", anchor: {} };
  const init = { method: "POST", headers: { "content-type": "application/json" } };
  const post = (body = draft) =>
    route(new Request("http://localhost/api/maple/comments", { ...init, body: JSON.stringify(body) }));
  const agent = await connect(SERVER, tmpdir(), github.env(github.addUser("developer")));

  async function cost(what, work, target, meets) {
    const before = github.requests.length;
    await work();
    const made = github.requests.slice(before);
    const counted = made.filter((request) => request.counted).map(({ method }) => method);
    const kinds = [...new Set(counted)].map(
      (method) => `${counted.filter((each) => each === method).length} ${method}`,
    );
    return {
      what,
      value: `${kinds.join(", ") || "none"} counted`,
      baseline: `${made.length} made`,
      target,
      met: meets?.(counted),
    };
  }

  try {
    await post(Array(19).fill(draft));
    let comments;
    let cursor;
    const list = async () => {
      comments = await agent.call("list_comments", { branch });
    };
    const wait = async (timeoutMs) => {
      ({ cursor } = await agent.call("wait_for_comments", { branch, cursor, timeoutMs }));
    };
    const rows = [
      await cost("Posting a comment", post),
      await cost("The first `list_comments`", list),
      await cost("`list_comments` again", list),
      await cost("`get_comment_context`", () => agent.call("get_comment_context", { id: comments[0].id })),
      await cost("`reply_to_comment`", () => agent.call("reply_to_comment", { id: comments[0].id, body: "Which?" })),
    ];
    async function resolveAll() {
      for (const { id } of comments) await agent.call("resolve_comment", { id, sha: head });
    }
    rows.push(await cost("Twenty resolves", resolveAll, "no POST", (counted) => !counted.includes("POST")));
    await wait(1_000);
    rows.push(
      await cost(
        "An idle wait of 10 s",
        () => wait(10_000),
        "none",
        (counted) => counted.length === 0,
      ),
    );

    const wakes = [];
    for (const afterMs of [100, 500, 900, 1_300, 1_700]) {
      const waiting = wait(20_000);
      await sleep(afterMs);
      await post();
      wakes.push(await timed(() => waiting));
    }
    const slowest = Math.max(...wakes);
    return [
      ...rows,
      { what: "Waking for a new comment, slowest of five", value: ms(slowest), target: "3 s", met: slowest <= 3_000 },
    ];
  } finally {
    await agent.close();
    server.close();
  }
}
