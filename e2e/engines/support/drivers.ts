import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { vi } from "vitest";
import which from "which";

function program(name, cure) {
  const path = which.sync(name, { nothrow: true });
  if (!path) throw new Error(`${name} is not on PATH. ${cure}`);
  return path;
}

/** How each engine's WebDriver server is started, and what a session asks of it. `styles` let a window be as narrow as a phone. */
const DRIVERS = {
  firefox: (port, home) => ({
    command: [program("geckodriver", "Install it from conda-forge, or from Mozilla."), `--port=${port}`],
    styles: [
      "profile/chrome/userChrome.css",
      ":root { min-width: 0 !important } #navigator-toolbox { visibility: collapse }",
    ],
    capabilities: {
      "moz:firefoxOptions": {
        binary: which.sync("firefox", { nothrow: true }) ?? program("firefox-esr", "Install Firefox."),
        args: ["-headless", "-profile", join(home, "profile")],
        // With no names to look up, it can reach nothing but the addresses that a test gives it.
        prefs: {
          "network.dns.disabled": true,
          "dom.ipc.processPrelaunch.enabled": false,
          "toolkit.legacyUserProfileCustomizations.stylesheets": true,
        },
      },
    },
  }),
  webkit: (port) => ({
    command: [program("WebKitWebDriver", "Install Debian's webkit2gtk-driver."), `--port=${port}`],
    // WebKit's sandbox does not start for root.
    env: process.getuid?.() === 0 ? { WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1" } : {},
    styles: [".config/gtk-3.0/gtk.css", "* { min-width: 0; padding: 0; margin: 0 }"],
    capabilities: {},
  }),
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts a browser with a new home folder. `call` sends it one WebDriver command, and `stop` ends all its processes. */
export async function startDriver(engine) {
  const port = await freePort();
  const home = mkdtempSync(join(tmpdir(), "maple-engine-"));
  const { command, env, styles, capabilities } = DRIVERS[engine](port, home);
  const [styleFile, css] = styles;
  mkdirSync(dirname(join(home, styleFile)), { recursive: true });
  writeFileSync(join(home, styleFile), css);
  // WebKit needs a display. So does Firefox, for WebGL.
  const xvfb = program("xvfb-run", "Install Debian's xvfb and xauth.");
  const driver = spawn(xvfb, ["--auto-servernum", "--server-args=-screen 0 2800x2000x24", ...command], {
    env: { PATH: process.env.PATH, LANG: "C.UTF-8", HOME: home, TMPDIR: home, ...env },
    detached: true,
    stdio: "ignore",
  });

  async function send(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
      // Sooner than a test gives up, so that a browser that hangs is still ended.
      signal: AbortSignal.timeout(90_000),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${engine}: ${path.split("/").at(-1)}: ${value.error}: ${value.message}`);
    return value;
  }

  async function kill() {
    if (driver.exitCode === null) {
      process.kill(-driver.pid);
      await once(driver, "exit");
    }
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  }

  try {
    await vi.waitFor(() => send("GET", "/status"), { timeout: 30_000 });
    const { sessionId } = await send("POST", "/session", {
      capabilities: { alwaysMatch: { acceptInsecureCerts: true, ...capabilities } },
    });
    const call = (method, path, body) => send(method, `/session/${sessionId}${path}`, body);
    return { call, stop: () => call("DELETE", "").finally(kill) };
  } catch (error) {
    await kill();
    throw error;
  }
}
