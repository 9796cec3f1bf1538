import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";

/** Each dev server by its command, with the port that it takes when told none and the files that can tell it one. */
const SERVERS: [command: RegExp, port: number, config?: RegExp][] = [
  [/\bnext\b/, 3000],
  [/\bnux[ti]\b/, 3000, /^nuxt\.config\./],
  [/\bastro\b/, 4321, /^astro\.config\./],
  [/\bng serve\b/, 4200, /^angular\.json$/],
  [/\bvite\b|\breact-router dev\b/, 5173, /^vite\.config\./],
  [/\bwebpack(-dev-server| serve)\b/, 8080, /^webpack\.(config|dev)/],
  [/\bvue-cli-service\b/, 8080, /^vue\.config\./],
  [/\breact-scripts\b/, 3000, /^\.env(\.local|\.development)?$/],
  [/\bgatsby\b/, 8000],
  [/\bparcel\b/, 1234],
  [/\beleventy\b/, 8080],
  [/\bdocusaurus\b/, 3000],
];

const IN_SCRIPT = /(?:--port[= ]|\s-p[= ]?|\bPORT=)\s*["']?(\d{2,5})\b/;
// The port of the dev server's own section, not that of `preview` or `hmr`.
const IN_CONFIG =
  /(?:\b(?:server|devServer|options)["']?\s*:\s*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*?\bport["']?\s*:[^,}\d]*|^PORT=["']?)(\d{2,5})\b/m;

function portInConfig(dir: string, names: string[]): string | undefined {
  const withoutComments = (name: string) => readFileSync(join(dir, name), "utf8").replace(/^\uFEFF|^\s*\/\/.*/gm, "");
  return names.map((name) => IN_CONFIG.exec(withoutComments(name))?.[1]).find(Boolean);
}

/** The port that a project's dev server listens on, as far as its script and configuration say. Nothing is run. */
export function devPort(dir: string): number | undefined {
  const files = readdirSync(dir);
  if (!files.includes("package.json")) return undefined;
  const scripts = parse(readFileSync(join(dir, "package.json"), "utf8"))?.scripts ?? {};
  const script = String(scripts.dev ?? scripts.develop ?? scripts.start ?? scripts.serve ?? "");
  // One script often only calls another.
  const command = script.replace(/\b(?:npm run|pnpm(?: run)?|yarn(?: run)?|bun run) ([\w:-]+)/g, (call, name) =>
    String(scripts[name] ?? call),
  );
  const [, usual, config] = SERVERS.find(([server]) => server.test(command)) ?? [];
  const configs = files.filter((name) => config?.test(name));
  return Number(IN_SCRIPT.exec(command)?.[1] ?? portInConfig(dir, configs) ?? usual) || undefined;
}
