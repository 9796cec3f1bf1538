import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import which from "which";

/** The browser for tests, benchmarks and the manual's pictures. */
export function findBrowser() {
  if (process.env.MAPLE_BROWSER) return process.env.MAPLE_BROWSER;
  const installed = [
    ...["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"].map((name) =>
      which.sync(name, { nothrow: true }),
    ),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  ].find((path) => path && existsSync(path));
  if (installed) return installed;
  const downloaded = createRequire(import.meta.url)("playwright-core").chromium.executablePath();
  return existsSync(downloaded) ? downloaded : undefined;
}

/** With these it can reach nothing but this machine. Names under `.test` lead to loopback. */
export const ISOLATING_ARGS = [
  "--disable-gpu",
  "--disable-quic",
  // Each window would start two more renderers, for an address bar that nobody sees. This replaces Playwright's list.
  "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,AimEnabled,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,MediaRouter,OptimizationHints,PaintHolding,NetworkTimeServiceQuerying,PreconnectToSearch",
  "--host-resolver-rules=MAP *.test 127.0.0.1, MAP *.localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

export async function launchBrowser(args = []) {
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath: findBrowser(), args: [...ISOLATING_ARGS, ...args] });
}
