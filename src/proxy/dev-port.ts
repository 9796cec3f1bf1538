import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { withoutBom } from "../tagger/bom.ts";

interface DevServer {
  command: RegExp;
  defaultPort: number;
  /** The names of the files that can set another port. */
  configFile?: RegExp;
}

const SERVERS: DevServer[] = [
  { command: /\bnext\b/, defaultPort: 3000 },
  { command: /\b(nuxt|nuxi)\b/, defaultPort: 3000, configFile: /^nuxt\.config\./ },
  { command: /\bastro\b/, defaultPort: 4321, configFile: /^astro\.config\./ },
  { command: /\bng serve\b/, defaultPort: 4200, configFile: /^angular\.json$/ },
  { command: /\b(vite|react-router dev)\b/, defaultPort: 5173, configFile: /^vite\.config\./ },
  { command: /\b(webpack-dev-server|webpack serve)\b/, defaultPort: 8080, configFile: /^webpack\.(config|dev)/ },
  { command: /\bvue-cli-service\b/, defaultPort: 8080, configFile: /^vue\.config\./ },
  { command: /\breact-scripts\b/, defaultPort: 3000, configFile: /^\.env(\.local|\.development)?$/ },
  { command: /\bgatsby\b/, defaultPort: 8000 },
  { command: /\bparcel\b/, defaultPort: 1234 },
  { command: /\beleventy\b/, defaultPort: 8080 },
  { command: /\bdocusaurus\b/, defaultPort: 3000 },
];

const PORT = /(\d{2,5})\b/.source;
const PORT_OPTION = /(?:--port[= ]|\s-p[= ]?|\bPORT=)\s*["']?/.source;
const IN_SCRIPT = new RegExp(PORT_OPTION + PORT);

const SERVER_SECTION = /\b(?:server|devServer|options)["']?\s*:\s*\{/.source;
/** Skipped whole, so that the port of a section such as `hmr` is not taken for the server's. */
const NESTED_OBJECT = /\{(?:[^{}]|\{[^{}]*\})*\}/.source;
const PORT_KEY = /\bport["']?\s*:[^,}\d]*/.source;
const PORT_VARIABLE = /^PORT=["']?/.source;
const IN_CONFIG = new RegExp(
  `(?:${SERVER_SECTION}(?:[^{}]|${NESTED_OBJECT})*?${PORT_KEY}|${PORT_VARIABLE})${PORT}`,
  "m",
);

const COMMENT_LINE = /^\s*\/\/.*/gm;
const SCRIPT_CALL = /\b(?:npm run|pnpm(?: run)?|yarn(?: run)?|bun run) ([\w:-]+)/g;

function portInConfig(dir: string, names: string[]): string | undefined {
  const withoutComments = (name: string) => withoutBom(readFileSync(join(dir, name), "utf8")).replace(COMMENT_LINE, "");
  return names.map((name) => IN_CONFIG.exec(withoutComments(name))?.[1]).find(Boolean);
}

/** The port that a project's dev server listens on, as far as its script and configuration say. Nothing is run. */
export function devPort(dir: string): number | undefined {
  const files = readdirSync(dir);
  if (!files.includes("package.json")) return undefined;
  const scripts = parse(readFileSync(join(dir, "package.json"), "utf8"))?.scripts ?? {};
  const script = String(scripts.dev ?? scripts.develop ?? scripts.start ?? scripts.serve ?? "");
  // One script often only calls another.
  const command = script.replace(SCRIPT_CALL, (call, name) => String(scripts[name] ?? call));
  const server = SERVERS.find((candidate) => candidate.command.test(command));
  const configs = files.filter((name) => server?.configFile?.test(name));
  return Number(IN_SCRIPT.exec(command)?.[1] ?? portInConfig(dir, configs) ?? server?.defaultPort) || undefined;
}
