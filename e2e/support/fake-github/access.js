import { HTTPException } from "hono/http-exception";

export const ALL_PERMISSIONS = { pull_requests: "write", contents: "write", statuses: "write", checks: "read" };

export function refusal(status, message, more = {}) {
  return new HTTPException(status, { res: Response.json({ message, ...more }, { status }) });
}

export const invalid = (message) => refusal(422, "Validation Failed", { errors: [{ code: "custom", message }] });

/** Whether the caller's account can push, whatever its token may do. */
export function canPush(c, github) {
  const { app, login } = c.var.caller;
  return Boolean(app) || ["admin", "write"].includes(github.users.get(login)?.permission);
}

/** The repository in the path, if the caller can see it and the token has the permission. */
export function reach(c, github, permission, level = "read") {
  const { caller } = c.var;
  const repository = c.req.param("owner") === github.owner && github.repositories.get(c.req.param("repo"));
  const member = caller && (caller.app || (github.users.get(caller.login)?.permission ?? "none") !== "none");
  if (!repository || (repository.isPrivate && !member)) throw refusal(404, "Not Found");
  const granted = caller?.permissions[permission];
  if (!permission || granted === "write" || (level === "read" && (granted || !repository.isPrivate))) return repository;
  if (!caller) throw refusal(401, "Requires authentication");
  throw refusal(403, `Resource not accessible by ${caller.app ? "integration" : "personal access token"}`);
}
