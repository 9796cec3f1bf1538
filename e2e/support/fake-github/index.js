// Plain JavaScript, so that the benchmark can use it too.
import { createHash, generateKeyPairSync, randomBytes } from "node:crypto";
import { Hono } from "hono";
import { ALL_PERMISSIONS, refusal } from "./access.js";
import { appRoutes } from "./apps.js";
import { checkRoutes } from "./checks.js";
import { contentRoutes } from "./contents.js";
import { gitDataRoutes } from "./git-data.js";
import { createGit } from "./git-objects.js";
import { oauthRoutes } from "./oauth.js";
import { protocol } from "./protocol.js";
import { pullCodeRoutes } from "./pull-code.js";
import { pullRoutes } from "./pulls.js";
import { repositoryRoutes } from "./repositories.js";

let keys;
const appKeys = () => {
  keys ??= generateKeyPairSync("rsa", { modulusLength: 2048 });
  return keys;
};

/** `extend({ api, web, github })` adds Hono routes, ahead of the built-in ones. */
export function createFakeGitHub({ isPrivate = true, extend } = {}) {
  let lastId = 1000;
  const interceptors = new Set();
  const github = {
    owner: "acme",
    repo: "shop",
    clientId: "Iv1.fake",
    webUrl: "http://127.0.0.1",
    get apiUrl() {
      return `${github.webUrl}/api/v3`;
    },
    repositories: new Map(),
    /** By login: `{ id, login, permission, association, privateMember }`. */
    users: new Map(),
    /** By token: `{ login, permissions, app?, expiresAtMs? }`. */
    tokens: new Map(),
    apps: new Map(),
    /** The folder of a real git repository, which then gives the pull requests' files and commits. */
    origin: undefined,
    pulls: [],
    comments: [],
    statuses: [],
    checkRuns: [],
    devices: [],
    /** Every request so far: `{ method, path, status, login, counted }`. */
    requests: [],
    nextId: () => ++lastId,

    addRepository(name, options = {}) {
      github.repositories.set(name, { id: github.nextId(), name, isPrivate: true, git: createGit(), ...options });
    },

    /** Gives their token. `permission` is admin, write, read or none; a private member looks like an outsider to others. */
    addUser(login, { permission = "write", association, privateMember = false } = {}) {
      association ??= privateMember ? "MEMBER" : permission === "none" ? "NONE" : "COLLABORATOR";
      github.users.set(login, { id: github.nextId(), login, permission, association, privateMember });
      return github.addToken(login);
    },

    /** `permissions` is as an App's: `{ pull_requests: "read" }` makes a read-only token. */
    addToken(login, { permissions = ALL_PERMISSIONS, prefix = "ghp", ...rest } = {}) {
      const token = `${prefix}_${randomBytes(18).toString("hex")}`;
      github.tokens.set(token, { login, permissions, ...rest });
      return token;
    },

    /** An App that is installed on every repository. `token()` gives an installation token. */
    addApp({
      slug = "maple-gate",
      permissions = { checks: "write", pull_requests: "read" },
      id = github.nextId(),
    } = {}) {
      const { publicKey, privateKey } = appKeys();
      const app = { id, slug, permissions, publicKey, installationId: github.nextId() };
      app.privateKey = privateKey.export({ type: "pkcs1", format: "pem" });
      app.token = () =>
        github.addToken(`${slug}[bot]`, { permissions, app, prefix: "ghs", expiresAtMs: Date.now() + 3_600_000 });
      github.apps.set(id, app);
      return app;
    },

    /** A workflow's GITHUB_TOKEN. */
    actionsToken(permissions = { contents: "read", pull_requests: "read", statuses: "write" }) {
      return github.addToken("github-actions[bot]", { permissions, app: { id: 15368 }, prefix: "ghs" });
    },

    /**
     * Set `head` on what it returns to push. `fork` is the login of the fork's owner, and `commits` are those before the
     * head.
     */
    openPull({ branch = "feature", base = "main", number = github.pulls.length + 1, head, ...rest } = {}) {
      head ??= createHash("sha1").update(`commit ${number}`).digest("hex");
      const pull = { id: github.nextId(), number, branch, base, head, state: "open", openedAtMs: Date.now(), ...rest };
      github.pulls.push(pull);
      return pull;
    },

    closePull: (pull, { merged = false, atMs = Date.now() } = {}) =>
      Object.assign(pull, { state: "closed", merged, closedAtMs: atMs }),

    /** `history` gathers the earlier texts, which GitHub shows to whoever can read the comment. */
    addComment(number, login, body) {
      const comment = { id: github.nextId(), number, login, body, history: [], updatedAtMs: Date.now() };
      github.comments.push(comment);
      return comment;
    },

    /** What the person does at the verification address. */
    enterDeviceCode(userCode, login, { deny = false } = {}) {
      Object.assign(
        github.devices.find((device) => device.userCode === userCode),
        { login, deny },
      );
    },

    /** The newest commit status's state and the newest check run's conclusion, for the gate's name. */
    gate(sha) {
      const name = "maple/visual-review";
      return {
        status: github.statuses.findLast((each) => each.sha === sha && each.context === name)?.state,
        check: github.checkRuns.findLast((each) => each.head_sha === sha && each.name === name)?.conclusion,
      };
    },

    /** The variables that put a bin on this repository. */
    env: (token) => ({
      MAPLE_GITHUB_OWNER: github.owner,
      MAPLE_GITHUB_REPO: github.repo,
      MAPLE_GITHUB_API: github.apiUrl,
      ...(token ? { GITHUB_TOKEN: token } : {}),
    }),

    /** `interceptor(request, next)` answers in GitHub's place, or around `next()`. Returns its removal. */
    intercept(interceptor) {
      interceptors.add(interceptor);
      return () => interceptors.delete(interceptor);
    },

    async handle(request) {
      const run = ([first, ...rest]) => (first ? first(request, async () => run(rest)) : web.fetch(request));
      const response = await run([...interceptors]);
      const { pathname, search } = new URL(request.url);
      github.requests.push({
        method: request.method,
        path: pathname.replace("/api/v3", "") + search,
        status: response.status,
        login: github.tokens.get(request.headers.get("authorization")?.split(" ")[1])?.login,
        counted: response.status !== 304,
      });
      return response;
    },
  };
  github.addRepository(github.repo, { isPrivate });

  const web = new Hono().notFound(() => refusal(404, "Not Found").getResponse());
  const api = new Hono().use(protocol(github));
  extend?.({ api, web, github });
  for (const add of [appRoutes, repositoryRoutes, pullRoutes, pullCodeRoutes, checkRoutes, contentRoutes])
    add(api, github);
  gitDataRoutes(api, web, github);
  oauthRoutes(web, github);
  web.route("/api/v3", api);
  return github;
}
