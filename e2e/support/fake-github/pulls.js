import { canPush, invalid, reach, refusal } from "./access.js";
import { paged } from "./protocol.js";
import { showRepository } from "./repositories.js";

const R = "/repos/:owner/:repo";

const inSeconds = (ms) => new Date(ms).toISOString().replace(/\.\d+/, "");

export function pullRoutes(api, github) {
  const pageOf = (number) => `${github.webUrl}/${github.owner}/${github.repo}/pull/${number}`;

  function showPull({ id, number, state, branch, base, head, fork, merged, openedAtMs, closedAtMs = openedAtMs }) {
    const repository = github.repositories.get(github.repo);
    return {
      id,
      number,
      state,
      html_url: pageOf(number),
      created_at: inSeconds(openedAtMs),
      closed_at: state === "closed" ? inSeconds(closedAtMs) : null,
      merged_at: merged ? inSeconds(closedAtMs) : null,
      head: { ref: branch, sha: head, repo: showRepository(github, repository, fork) },
      base: { ref: base, repo: showRepository(github, repository) },
    };
  }

  function showComment(c, { id, number, login, body }) {
    const user = github.users.get(login);
    const hidden = user?.privateMember && c.var.caller?.login !== login;
    return {
      id,
      body,
      html_url: `${pageOf(number)}#issuecomment-${id}`,
      user: { login },
      author_association: hidden || !user ? "NONE" : user.association,
    };
  }

  function find(c, level, all, key) {
    reach(c, github, "pull_requests", level);
    const found = all.find((each) => each[key] === Number(c.req.param(key)));
    if (!found) throw refusal(404, "Not Found");
    return found;
  }

  function ownComment(c) {
    const comment = find(c, "write", github.comments, "id");
    if (comment.login === c.var.caller.login || canPush(c, github)) return comment;
    throw refusal(403, "Must have admin rights to Repository.");
  }

  async function bodyOf(c) {
    const { body } = await c.req.json();
    if (!body?.trim()) throw invalid("Body cannot be blank");
    if ([...body].length > 65_536) throw invalid("Body is too long (maximum is 65536 characters)");
    return body.toWellFormed().replaceAll("\0", "").trim();
  }

  api.get(`${R}/pulls`, (c) => {
    reach(c, github, "pull_requests");
    const { state = "open", head = "" } = c.req.query();
    const pulls = github.pulls
      .filter((pull) => state === "all" || pull.state === state)
      // A head with no owner is ignored.
      .filter((pull) => !head.includes(":") || head === `${pull.fork ?? github.owner}:${pull.branch}`);
    return c.json(paged(c, pulls.reverse()).map(showPull));
  });

  api.get(`${R}/pulls/:number`, (c) => c.json(showPull(find(c, "read", github.pulls, "number"))));

  api.get(`${R}/issues/comments`, (c) => {
    reach(c, github, "pull_requests");
    const sinceMs = Date.parse(c.req.query("since") ?? "1970-01-01T00:00:00Z");
    const comments = github.comments.filter(({ updatedAtMs }) => updatedAtMs >= sinceMs);
    return c.json(paged(c, comments).map((comment) => showComment(c, comment)));
  });

  api.get(`${R}/issues/comments/:id`, (c) => c.json(showComment(c, find(c, "read", github.comments, "id"))));

  api.patch(`${R}/issues/comments/:id`, async (c) => {
    const body = await bodyOf(c);
    const comment = ownComment(c);
    comment.history.push(comment.body);
    return c.json(showComment(c, Object.assign(comment, { body, updatedAtMs: Date.now() })));
  });

  api.delete(`${R}/issues/comments/:id`, (c) => {
    github.comments.splice(github.comments.indexOf(ownComment(c)), 1);
    return c.body(null, 204);
  });

  api.get(`${R}/issues/:number/comments`, (c) => {
    const { number } = find(c, "read", github.pulls, "number");
    const comments = github.comments.filter((comment) => comment.number === number);
    return c.json(paged(c, comments).map((comment) => showComment(c, comment)));
  });

  api.post(`${R}/issues/:number/comments`, async (c) => {
    const { number } = find(c, "write", github.pulls, "number");
    return c.json(showComment(c, github.addComment(number, c.var.caller.login, await bodyOf(c))), 201);
  });
}
