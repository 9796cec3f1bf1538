import { spawnServer } from "../support/server.js";
import { bin } from "./app-copy.js";

const NEXT = { cli: bin("next/dist/bin/next"), serveBuild: "start", listen: ["-H", "127.0.0.1", "-p", "0"] };
const TOOLS = {
  vite: { cli: bin("vite/bin/vite.js"), serveBuild: "preview", listen: ["--host", "127.0.0.1", "--port", "0"] },
  next: NEXT,
  "next-webpack": { ...NEXT, bundler: ["--webpack"] },
};

/** Serves a copy of an app in `development`, as a `preview` build, or as a `production` build, which has no Maple. */
export async function serveApp(app, tool, mode) {
  const { cli, serveBuild, listen, bundler = [] } = TOOLS[tool];
  const env = { ...app.env, MAPLE_PREVIEW: mode === "preview" ? "1" : undefined };
  if (mode !== "development") await app.run([cli, "build", ...bundler], env);
  const command = mode === "development" ? ["dev", ...bundler] : [serveBuild];
  const { listening, stop } = spawnServer([cli, ...command, ...listen], { cwd: app.dir, env });
  return { url: await listening, stop };
}
