import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { findRepository } from "../git/repository.ts";
import { withoutBom } from "../tagger/bom.ts";
import { dialectAmong, type JsxDialect } from "../tagger/jsx-use.ts";

const NOT_WRITTEN_HERE = ["node_modules", ".svelte-kit", ".nuxt", ".astro", ".react-router"];

/** Where the paths in tags start: the top of the repository, or outside git the project's own folder. */
export function sourceRoot(projectDir: string): string {
  return realpathSync.native(findRepository(projectDir)?.root ?? projectDir);
}

/** A bundler's root may be a folder inside the package, as Nuxt's `app` is. */
function nearestManifest(folder: string): string {
  const file = join(folder, "package.json");
  return existsSync(file) || dirname(folder) === folder ? file : nearestManifest(dirname(folder));
}

/** Which framework a project's JSX is for, going by the packages that it names. */
export function projectDialect(projectDir: string): JsxDialect | undefined {
  try {
    const manifest = JSON.parse(withoutBom(readFileSync(nearestManifest(projectDir), "utf8")));
    return dialectAmong(Object.keys({ ...manifest.dependencies, ...manifest.devDependencies }));
  } catch {
    // An app need not have a manifest.
    return undefined;
  }
}

/**
 * The path that a file's tags name, or nothing if it must not be tagged. That includes `code` that is not what the file
 * holds, such as a `?raw` import or another plugin's output: its positions would be wrong, which is worse than none.
 */
export function taggablePath(root: string, file: string, code: string): string | undefined {
  try {
    const path = relative(root, realpathSync.native(file));
    const parts = path.split(sep);
    const isOutside = isAbsolute(path) || parts[0] === "..";
    if (isOutside || parts.some((part) => NOT_WRITTEN_HERE.includes(part))) return undefined;
    return withoutBom(readFileSync(file, "utf8")) === withoutBom(code) ? parts.join("/") : undefined;
  } catch {
    // A virtual module has no file.
    return undefined;
  }
}
