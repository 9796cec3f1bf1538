import { PNG } from "pngjs";
import { expect } from "vitest";
import { runBin, startBin } from "../support/bins.ts";
import { tempDir } from "../support/repo.ts";

export const PREVIEW = "https://feature.shop.example.com";

export function png(shade = 0) {
  const image = new PNG({ width: 4, height: 4 });
  image.data.fill(shade);
  return PNG.sync.write(image);
}

/** Calls the route as the holder of a credential. Gives `{ status, headers, json, bytes }`. */
export function caller(origin, credential, from = undefined) {
  async function call(method, path, body = undefined, headers = {}) {
    const image = Buffer.isBuffer(body);
    const response = await fetch(`${origin}/api/maple${path}`, {
      method,
      headers: {
        ...(credential && { authorization: `Bearer ${credential}` }),
        ...(from && { origin: from }),
        ...(body && { "content-type": image ? "image/png" : "application/json" }),
        ...headers,
      },
      body: image ? body : body && JSON.stringify(body),
    });
    const type = response.headers.get("content-type") ?? "";
    if (type.includes("event-stream")) await response.body.cancel();
    const bytes = response.bodyUsed ? undefined : Buffer.from(await response.arrayBuffer());
    return {
      status: response.status,
      headers: response.headers,
      bytes,
      json: type.includes("json") && JSON.parse(bytes),
    };
  }
  /** Posts a comment, with a picture if one is given. */
  call.comment = async (branch, body, { picture, ...rest } = {}) => {
    const attachments = picture && [
      { ...(await call("POST", `/media?branch=${branch}`, picture)).json, source: "capture" },
    ];
    const { status, json } = await call("POST", "/comments", { branch, body, attachments, ...rest });
    expect(status, JSON.stringify(json)).toBe(201);
    return json;
  };
  return call;
}

/** A visitor to the server's own pages, who keeps its cookie and follows no redirect. */
export function visitor(origin, sent = {}) {
  const jar = new Map();
  async function open(address, form = undefined, headers = {}) {
    const { pathname, search } = new URL(address, origin);
    const response = await fetch(origin + pathname + search, {
      method: form ? "POST" : "GET",
      body: form && new URLSearchParams(form),
      headers: { cookie: [...jar.values()].join("; "), ...sent, ...headers },
      redirect: "manual",
    });
    const setCookie = response.headers.get("set-cookie");
    for (const [pair] of response.headers.getSetCookie().map((each) => each.split(";")))
      jar.set(pair.split("=")[0], pair);
    const location = response.headers.get("location");
    const pass = /maple-session=([\w-]+)$/.exec(location ?? "")?.[1];
    return {
      status: response.status,
      headers: response.headers,
      text: await response.text(),
      location,
      pass,
      setCookie,
    };
  }
  open.accept = (link, name = "Guest Reviewer") =>
    open("/sign-in", { step: "invitation", invitation: new URL(link).searchParams.get("invitation"), name });
  open.becomeOwner = (link, name = "Server Owner") =>
    open("/sign-in/owner", { link: new URL(link).searchParams.get("link"), name });
  open.signIn = (page) => open(`/sign-in?return=${encodeURIComponent(page)}`);
  return open;
}

/** The built `maple serve` on a free port, until the test ends. Servers with one `cwd` and `env` share their storage. */
export async function startTeamServer({ cwd = tempDir(), env = {}, port = 0 } = {}) {
  const bin = startBin("maple", ["serve", "--listen", String(port)], { cwd, env });
  const [, origin] = await bin.printed(/listening on (http:\S+),/);
  const tryAdmin = (...args) => runBin("maple", ["serve", ...args], { cwd, env });
  async function admin(...args) {
    const { code, stdout, stderr } = await tryAdmin(...args);
    expect(code, stderr).toBe(0);
    return stdout.trim();
  }
  return {
    ...bin,
    origin,
    cwd,
    env,
    admin,
    tryAdmin,
    /** Adds a project, and gives a token for it. */
    async addProject(name, ...options) {
      await admin("project", "add", name, ...options);
      return admin("token", "add", name);
    },
    /** A visitor who is signed in as an owner. */
    async owner(name = undefined) {
      const open = visitor(origin);
      expect((await open.becomeOwner(await admin("owner"), name)).status).toBe(303);
      return open;
    },
    agentEnv: (token) => ({ MAPLE_STORE: "server", MAPLE_URL: `${origin}/api/maple`, MAPLE_TOKEN: token }),
    logged: () =>
      bin.output.stderr
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
  };
}
