import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { join } from "node:path";
import { Readable } from "node:stream";
import { expect, onTestFinished } from "vitest";
import { ROOT } from "../../support/bins.ts";
import { tempDir } from "../../support/repo.ts";

/** Caddy is its own authority, asks no other, listens on loopback alone, and leaves the machine's trust as it is. */
const KEEP_TO_ITSELF = `{
	admin off
	local_certs
	skip_install_trust
	default_bind 127.0.0.1
	auto_https disable_redirects
}`;

/** A `fetch` that finds every host on loopback, trusts only `ca`, and may call `from` another loopback address. */
function fetchTrusting(ca, from) {
  return async (address, options) => {
    const asked = new Request(address, options);
    const { host, hostname, port, pathname, search } = new URL(asked.url);
    const outgoing = request({
      host: "127.0.0.1",
      port,
      servername: hostname,
      localAddress: from,
      ca,
      method: asked.method,
      path: pathname + search,
      headers: { host, ...Object.fromEntries(asked.headers) },
      signal: options?.signal,
    });
    const [answer] = await once(outgoing.end(Buffer.from(await asked.arrayBuffer())), "response");
    const body = answer.statusCode === 204 ? null : Readable.toWeb(answer);
    return new Response(body, { status: answer.statusCode, headers: answer.headers });
  };
}

/**
 * Runs the repository's Caddyfile until the test ends, with `upstream` in the place of the container. `sites` gives
 * further hosts that Caddy should serve over https, each with its own upstream. Gives a maker of `fetch` functions.
 */
export async function startCaddy({ env, upstream, sites }) {
  const home = tempDir();
  const shipped = readFileSync(join(ROOT, "Caddyfile"), "utf8").replace("maple:6275", upstream);
  const others = Object.entries(sites).map(([host, address]) => `${host} {\n\treverse_proxy ${address}\n}`);
  writeFileSync(join(home, "Caddyfile"), [KEEP_TO_ITSELF, shipped, ...others].join("\n"));
  const child = spawn("caddy", ["run"], {
    cwd: home,
    env: { PATH: process.env.PATH, HOME: home, XDG_DATA_HOME: home, ...env },
  });
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text) => {
    log += text;
  });
  await once(child, "spawn").catch((cause) => {
    throw new Error("Caddy is not installed. Install it (apt-get install caddy), or put it on PATH.", { cause });
  });
  const closed = once(child, "close");
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await closed;
  });

  const root = join(home, "caddy/pki/authorities/local/root.crt");
  const fetchFrom = (from) => fetchTrusting(readFileSync(root), from);
  const answers = (host) => existsSync(root) && fetchFrom()(`https://${host}/health`).then(({ ok }) => ok, String);
  for (const host of [env.MAPLE_DOMAIN, ...Object.keys(sites)]) {
    await expect.poll(async () => (await answers(host)) === true || log).toBe(true);
  }
  return fetchFrom;
}
