import { realpathSync } from "node:fs";
import { posix, relative, sep } from "node:path";
import { findRepository } from "../git/repository.ts";
import { MapleError } from "../review/error.ts";
import { ROUTE_PATH } from "../route/core.ts";
import { escapeAttribute } from "../tagger/escape.ts";
import { sourceRoot } from "./source-file.ts";
import { buildStamp } from "./stamp.ts";

export interface MapleOptions {
  /**
   * Where a preview's overlay finds the route: a path, or a team server's address. The default is `/api/maple`.
   * A dev server ignores it and uses its own.
   */
  route?: string | undefined;
  /** The preview's project on a team server. It keeps apart projects whose previews share an origin. */
  project?: string | undefined;
}

/** The attributes of the overlay's `<script>`. */
export type ScriptAttributes = { src: string } & Record<string, string>;

const OVERLAY_FOLDER = "maple";
const PATH_OR_ADDRESS = /^(\/|https?:\/\/)\S+$/i;
const PROJECT_NAME = /^[a-z0-9][a-z0-9-]{0,62}$/;

export function checkOptions({ route, project }: MapleOptions): void {
  if (project !== undefined && !(typeof project === "string" && PROJECT_NAME.test(project))) {
    throw new MapleError("bad_project_option", {
      problem: `Maple's project option is ${JSON.stringify(project)}, which cannot be a project's name.`,
      fix: 'Give the name that the team server shows, such as "shop": lower-case letters, digits and hyphens.',
    });
  }
  if (route === undefined || (typeof route === "string" && PATH_OR_ADDRESS.test(route))) return;
  throw new MapleError("bad_route_option", {
    problem: `Maple's route option is ${JSON.stringify(route)}, which is neither a path nor an http(s) address.`,
    fix: 'Give one such as "/api/maple" or "https://maple.example.com/api/maple".',
  });
}

/** The overlay's files, by their place in a build. A preview carries its own copy, so it needs no route to show it. */
export async function overlayAssets(): Promise<[path: string, source: string][]> {
  const { overlayFiles } = await import("#overlay-files");
  return Object.entries(overlayFiles).map(([name, source]) => [`${OVERLAY_FOLDER}/${name}`, source]);
}

export const OVERLAY_ASSET = `${OVERLAY_FOLDER}/overlay.js`;

/** An app is named by its folder in the repository, so that a comment on one is not shown on another. */
function appAttribute(projectDir: string): Record<string, string> {
  // A build in a container may have no git, and must not pass for another app than its dev server.
  if (!findRepository(projectDir)) return {};
  const folder = relative(sourceRoot(projectDir), realpathSync.native(projectDir));
  return { "data-app": folder.replaceAll(sep, "/") || "." };
}

export function devScript(projectDir: string, src = `${ROUTE_PATH}/overlay.js`): ScriptAttributes {
  return { src, ...appAttribute(projectDir) };
}

export function previewScript(src: string, options: MapleOptions, projectDir: string): ScriptAttributes {
  const { route = ROUTE_PATH, project } = options;
  return {
    src,
    "data-route": route,
    ...(project && { "data-project": project }),
    ...appAttribute(projectDir),
    ...buildStamp(projectDir, process.env),
  };
}

/** The element, in a form that is both HTML and JSX. */
export function scriptElement(script: ScriptAttributes): string {
  const attributes = Object.entries(script).map(([name, value]) => ` ${name}="${escapeAttribute(value)}"`);
  return `<script${attributes.join("")}></script>`;
}

/**
 * One line of code that adds the element, for pages whose HTML the bundler never sees. `src` is an expression, since
 * only the page may know where the build's files are served from.
 */
export function scriptLoader({ src: path, ...attributes }: ScriptAttributes, src = JSON.stringify(path)): string {
  const code = `
    if (typeof document !== "undefined" && !document.querySelector('script[src$="${OVERLAY_ASSET}"]')) {
      const script = document.createElement("script");
      script.src = ${src};
      for (const attribute of ${JSON.stringify(Object.entries(attributes))}) script.setAttribute(...attribute);
      document.head.append(script);
    }`;
  return code.trim().replace(/\n */g, " ");
}

/** How a file of the build refers to the overlay, when the build may be served from any folder. */
export function overlayFrom(file: string): string {
  return `./${posix.relative(posix.dirname(posix.join("/", file)), `/${OVERLAY_ASSET}`)}`;
}
