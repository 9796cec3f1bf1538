import { createFakeGitHub } from "./fake-github/index.js";
import { listen } from "./listen.ts";

/**
 * A stand-in for GitHub on loopback, until the test ends. It holds the repository acme/shop, and refuses what GitHub
 * refuses. `fake-github/index.js` lists what a test can do with it.
 */
export async function startFakeGitHub(options = {}) {
  const github = createFakeGitHub(options);
  github.webUrl = await listen(github.handle);
  return github;
}
