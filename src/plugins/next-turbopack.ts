import { createRequire } from "node:module";
import { join } from "node:path";
import { NEXT_DOCUMENT } from "./next-document.ts";
import type { LoaderOptions } from "./tag-loader.ts";
import { tagLoader } from "./tag-rule.ts";

interface Turbopack {
  rules?: Record<string, unknown>;
}

export interface TurbopackSettings {
  turbopack?: Turbopack;
  /** Where the same settings were until Next.js 15.3. */
  experimental?: { turbo?: Turbopack };
}

const JSX_END = /<\/|\/>/.source;
/** A route may have no JSX, and only hand on another file's component. */
const DEFAULT_REEXPORT = /export\s*\{[^}]*default|export default \w+;?\s*$/.source;

function installedVersion(): string {
  return createRequire(join(process.cwd(), "index.js"))("next/package.json").version;
}

function rule(options: LoaderOptions, major: number) {
  const loaders = [tagLoader(options)];
  // Each file that matches is sent to a Node process and back, so the rule is as narrow as the version allows.
  if (major < 16) return { foreign: false, default: { loaders } };
  const content = new RegExp(`${JSX_END}|${DEFAULT_REEXPORT}`);
  return { condition: { all: [{ not: "foreign" }, { content }] }, loaders };
}

function documentRule(options: LoaderOptions, major: number) {
  if (!options.documentScript || major < 16) return {};
  return { "_document.js": { condition: { path: NEXT_DOCUMENT }, loaders: [tagLoader(options)] } };
}

/** The settings that run the tagger under Turbopack, by the key that this version knows. It warns of any other. */
export function withTurbopackRule(
  { turbopack, experimental }: TurbopackSettings,
  options: LoaderOptions,
  version = installedVersion(),
): TurbopackSettings {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  const extend = (own?: Turbopack) => ({
    ...own,
    rules: { "*.{tsx,jsx,js,mjs}": rule(options, major), ...documentRule(options, major), ...own?.rules },
  });
  if (major < 15 || (major === 15 && minor < 3)) {
    return { experimental: { ...experimental, turbo: extend(experimental?.turbo) } };
  }
  // Later versions of 15 still read the old key, but let the new one's rules replace its own.
  return { turbopack: extend({ ...(major === 15 && experimental?.turbo), ...turbopack }) };
}
