import { expect, it } from "vitest";
import { startFakeGitHub } from "../support/fake-github.ts";
import { serveInProcess } from "./in-process.ts";
import { reviewRules } from "./reviews-suite.ts";
import { caller } from "./team-server.ts";

reviewRules(async () => ({}));

it("tells forks apart by number where GitHub is the store", async () => {
  const github = await startFakeGitHub();
  const env = { MAPLE_STORE: "github", MAPLE_GITHUB_API: github.apiUrl, GITHUB_TOKEN: github.addUser("server") };
  const { origin, token } = await serveInProcess(env, { repo: "acme/shop" });
  const call = caller(origin, token);
  const on = ({ number }) => `/comments?branch=feature&pullRequest=${number}`;
  const [ann, bob] = [github.openPull({ fork: "ann" }), github.openPull({ fork: "bob" })];
  const { json } = await call("POST", on(ann), { body: "Ann's" });
  expect([(await call("GET", on(ann))).json.comments, (await call("GET", on(bob))).json.comments]).toEqual([
    [json],
    [],
  ]);
});
