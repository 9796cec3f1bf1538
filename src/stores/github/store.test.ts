import { startFakeGitHub } from "../../../e2e/support/fake-github.ts";
import { storeContract } from "../contract.test-suite.ts";
import { githubStore } from "./index.ts";

storeContract(async () => {
  const github = await startFakeGitHub();
  for (const branch of ["feature", "Feature"]) github.openPull({ branch });
  return githubStore({ owner: "acme", repo: "shop", apiUrl: github.apiUrl, token: github.addUser("reviewer") });
});
