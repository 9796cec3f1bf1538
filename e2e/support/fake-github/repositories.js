import { canPush, reach, refusal } from "./access.js";

export function showRepository(github, { id, name, isPrivate }, owner = github.owner) {
  const fullName = `${owner}/${name}`;
  return {
    id,
    node_id: `R_${id}`,
    name,
    full_name: fullName,
    owner: { login: owner },
    private: isPrivate,
    default_branch: "main",
    html_url: `${github.webUrl}/${fullName}`,
  };
}

export function repositoryRoutes(api, github) {
  api.get("/user", (c) => {
    const { caller } = c.var;
    if (!caller) throw refusal(401, "Requires authentication");
    if (caller.app) throw refusal(403, "Resource not accessible by integration");
    return c.json({ id: github.users.get(caller.login).id, login: caller.login, name: null });
  });

  api.get("/repos/:owner/:repo", (c) => {
    const repository = showRepository(github, reach(c, github));
    const push = Boolean(c.var.caller && !c.var.caller.app && canPush(c, github));
    return c.json({ ...repository, permissions: { pull: true, push } });
  });

  api.get("/repos/:owner/:repo/collaborators/:login/permission", (c) => {
    const { isPrivate } = reach(c, github);
    if (!c.var.caller || !canPush(c, github)) {
      throw refusal(403, "Must have push access to view collaborator permission.");
    }
    const user = github.users.get(c.req.param("login"));
    if (!user) throw refusal(404, `${c.req.param("login")} is not a user`);
    const permission = user.permission === "none" && !isPrivate ? "read" : user.permission;
    return c.json({ permission, role_name: permission });
  });

  api.get("/orgs/:owner/public_members/:login", (c) => {
    const user = github.users.get(c.req.param("login"));
    if (user?.association !== "MEMBER" || user.privateMember) throw refusal(404, "Not Found");
    return c.body(null, 204);
  });
}
