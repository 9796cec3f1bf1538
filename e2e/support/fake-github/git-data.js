import { canPush, reach, refusal } from "./access.js";
import { encoded } from "./contents.js";
import { paged, protocol } from "./protocol.js";

const R = "/repos/:owner/:repo";

/** The git database, the list of commits, and GraphQL's `updateRefs`. */
export function gitDataRoutes(api, web, github) {
  function gitOf(c) {
    const writes = c.req.method !== "GET";
    const { git } = reach(c, github, "contents", writes ? "write" : "read");
    if (writes && !canPush(c, github)) throw refusal(404, "Not Found");
    if (![...git.refs.keys()].some((ref) => ref.startsWith("refs/heads/"))) {
      throw refusal(409, "Git Repository is empty.");
    }
    return git;
  }

  api.post(`${R}/git/blobs`, async (c) => {
    const { content, encoding = "utf-8" } = await c.req.json();
    return c.json({ sha: gitOf(c).addBlob(Buffer.from(content, encoding)) }, 201);
  });

  api.get(`${R}/git/blobs/:sha`, (c) => {
    const bytes = gitOf(c).blobs.get(c.req.param("sha"));
    if (!bytes) throw refusal(404, "Not Found");
    return c.json({ sha: c.req.param("sha"), size: bytes.length, ...encoded(bytes) });
  });

  api.post(`${R}/git/trees`, async (c) => {
    const git = gitOf(c);
    const { tree } = await c.req.json();
    const isFile = ({ mode, type, sha }) => mode === "100644" && type === "blob" && git.blobs.has(sha);
    if (!tree?.length || !tree.every(isFile)) throw refusal(422, "Invalid tree info");
    return c.json({ sha: git.addTree(new Map(tree.map(({ path, sha }) => [path, sha]))) }, 201);
  });

  api.get(`${R}/git/trees/:sha`, (c) => {
    const git = gitOf(c);
    const files = git.trees.get(c.req.param("sha"));
    // GitHub does not serve the empty tree.
    if (!files?.size) throw refusal(404, "Not Found");
    const names = new Set([...files.keys()].map((path) => path.split("/")[0]));
    const under = (name) => git.addTree(new Map([...files].filter(([path]) => path.startsWith(`${name}/`))));
    return c.json({ tree: [...names].sort().map((path) => ({ path, sha: files.get(path) ?? under(path) })) });
  });

  api.post(`${R}/git/commits`, async (c) => {
    const git = gitOf(c);
    const { message, tree, parents = [] } = await c.req.json();
    if (!message || !git.trees.has(tree)) throw refusal(422, "Tree SHA does not exist");
    if (!parents.every((sha) => git.commits.has(sha))) throw refusal(422, "Parent SHA does not exist");
    return c.json({ sha: git.addCommit(message, tree, parents) }, 201);
  });

  api.post(`${R}/git/refs`, async (c) => {
    const git = gitOf(c);
    const { ref, sha } = await c.req.json();
    if (!/^refs\/.+\/./.test(ref)) throw refusal(422, "Reference name must contain at least three components");
    if (!git.commits.has(sha)) throw refusal(422, "Object does not exist");
    if (git.refs.has(ref)) throw refusal(422, "Reference already exists");
    git.refs.set(ref, sha);
    return c.json({ ref, object: { type: "commit", sha } }, 201);
  });

  api.delete(`${R}/git/refs/:ref{.+}`, (c) => {
    const git = gitOf(c);
    const ref = `refs/${c.req.param("ref")}`;
    if (git.protectedRefs.has(ref)) throw refusal(422, "Repository rule violations found");
    if (!git.refs.delete(ref)) throw refusal(422, "Reference does not exist");
    return c.body(null, 204);
  });

  api.get(`${R}/git/matching-refs/:ref{.+}`, (c) => {
    const refs = [...gitOf(c).refs].filter(([ref]) => ref.startsWith(`refs/${c.req.param("ref")}`));
    return c.json(refs.sort().map(([ref, sha]) => ({ ref, object: { type: "commit", sha } })));
  });

  api.get(`${R}/commits`, (c) => {
    const git = gitOf(c);
    const { sha, path } = c.req.query();
    const head = git.resolve(sha);
    if (!head) throw refusal(404, "Not Found");
    const changesPath = (commit) =>
      git.filesOf(commit).get(path) !== git.filesOf(git.commits.get(commit.parents[0])).get(path);
    const commits = git.history(head).filter((commit) => !path || changesPath(commit));
    return c.json(
      paged(c, commits).map(({ sha, message, tree, parents }) => ({
        sha,
        commit: { message, tree: { sha: tree } },
        parents: parents.map((parent) => ({ sha: parent })),
      })),
    );
  });

  // GraphQL answers 200 whatever went wrong.
  web.post("/api/graphql", protocol(github), async (c) => {
    const { query, variables } = await c.req.json();
    const failed = (message) => c.json({ data: { updateRefs: null }, errors: [{ message }] });
    if (!query.includes("updateRefs(input: $input)")) return failed("The stand-in knows only updateRefs");
    const { repositoryId, refUpdates } = variables.input;
    const { git } = [...github.repositories.values()].find(({ id }) => `R_${id}` === repositoryId) ?? {};
    if (!git) return failed(`Could not resolve to a node with the global id of '${repositoryId}'`);
    if (c.var.caller?.permissions.contents !== "write" || !canPush(c, github)) return failed("Resource not accessible");
    for (const { name, beforeOid, afterOid, force } of refUpdates) {
      const now = git.refs.get(name);
      if (beforeOid && beforeOid !== now) return failed(`${name} is not at ${beforeOid}`);
      const isForward = git.history(git.commits.get(afterOid)).some(({ sha }) => sha === now);
      if (!isForward && (!force || git.protectedRefs.has(name))) return failed(`Cannot force-push to ${name}`);
    }
    for (const { name, afterOid } of refUpdates) git.refs.set(name, afterOid);
    return c.json({ data: { updateRefs: { clientMutationId: null } } });
  });
}
