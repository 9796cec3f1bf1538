import { startFakeGitHub } from "../../../e2e/support/fake-github.ts";
import { storeContract } from "../contract.test-suite.ts";
import { githubMedia, githubStore } from "./index.ts";

storeContract(async () => {
  const github = await startFakeGitHub();
  for (const branch of ["feature", "Feature", "topic"]) github.openPull({ branch });
  github.addRepository("shots");
  const access = { owner: "acme", apiUrl: github.apiUrl, token: github.addUser("reviewer") };
  return githubStore({ ...access, repo: "shop" }).withMedia(githubMedia({ ...access, repo: "shots" }));
});
