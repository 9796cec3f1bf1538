import { afterEach, expect, it, vi } from "vitest";
import { tempDir, tempRepo } from "../../e2e/support/repo.ts";
import { keptLogins } from "../agent/logins/kept.ts";
import { openProject } from "../project/open-project.ts";
import { EMPTY_STATE } from "../replay/state.ts";
import { createRoute } from "../route/core.ts";
import { loginKeeper } from "./login-route.ts";
import { localVisit } from "./route.ts";

const ORIGIN = "http://localhost:5173";
const GUEST = { id: "guest:1", name: "Test Reviewer", provenance: "guest" };
const state = { ...EMPTY_STATE, localStorage: [{ name: "token", value: "s3cret" }] };

afterEach(() => vi.unstubAllEnvs());

it("keeps a login only from the owner, for their own comment and their page's origin", async () => {
  vi.stubEnv("HOME", tempDir());
  const { dir } = tempRepo();
  const project = await openProject(dir, {});
  const logins = loginKeeper(project);
  async function caller(user?: typeof GUEST) {
    const visit = await logins.mark({ ...(await localVisit(project)), ...(user && { user }) });
    const route = createRoute({ admit: () => visit, admitted: logins.routes });
    return async (path: string, body?: object) => {
      const headers = { origin: ORIGIN, "content-type": "application/json" };
      const init = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
      const response = await route(new Request(`${ORIGIN}/api/maple${path}`, init));
      return { status: response.status, ...(await response.json()) };
    };
  }
  const [owner, guest] = [await caller(), await caller(GUEST)];
  expect([(await owner("/me")).keepsLogin, (await guest("/me")).keepsLogin]).toEqual([true, undefined]);
  const [own, guests] = [await owner("/comments", { body: "Fix" }), await guest("/comments", { body: "Fix" })];

  const refusals = [
    await guest("/login", { commentId: guests.id, origin: ORIGIN, state }),
    await guest("/login", { commentId: own.id, origin: ORIGIN, state }),
    await owner("/login", { commentId: guests.id, origin: ORIGIN, state }),
    await owner("/login", { commentId: own.id, origin: "http://localhost:3000", state }),
    await owner("/login", { commentId: own.id, origin: ORIGIN, state: "s3cret" }),
  ];
  expect(refusals.map(({ status }) => status)).toEqual([403, 403, 403, 403, 400]);
  expect(JSON.stringify(refusals)).not.toContain("s3cret");
  expect(await keptLogins(dir)).toEqual([]);

  await owner("/login", { commentId: own.id, origin: ORIGIN, state });
  expect(await keptLogins(dir)).toMatchObject([{ commentId: own.id, state }]);
});
