import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type AngularTag, findInAngular } from "../../tagger/angular.ts";
import { angularCompilerFor } from "../../tagger/angular-compiler.ts";
import { componentsIn } from "../../tagger/angular-components.ts";
import { hostMatcher } from "../../tagger/angular-hosts.ts";
import { withoutBom } from "../../tagger/bom.ts";
import { sourceRoot, taggablePath } from "../source-file.ts";
import type { TemplateTable } from "./page-tags.ts";

const SCRIPT = /\.[cm]?ts$/;

function read(root: string, file: string) {
  try {
    const code = withoutBom(readFileSync(file, "utf8"));
    const path = taggablePath(root, file, code);
    return path ? { code, path } : undefined;
  } catch {
    // A virtual module has no file, and the build reports a template that is missing.
    return undefined;
  }
}

/** Keeps the last result for each key, so that a dev server parses only what changed. */
function remembering<Result>() {
  const known = new Map<string, { input: string; result: Result }>();
  return (key: string, input: string, work: () => Result): Result => {
    const earlier = known.get(key);
    const entry = earlier?.input === input ? earlier : { input, result: work() };
    known.set(key, entry);
    return entry.result;
  };
}

/** Gives a function that reads the templates of the components among a bundle's inputs. */
export function templateReader(workspaceRoot: string) {
  const root = sourceRoot(workspaceRoot);
  const compiler = angularCompilerFor(join(workspaceRoot, "angular.json"));
  const componentsOnce = remembering<ReturnType<typeof componentsIn>>();
  const tagsOnce = remembering<AngularTag[]>();

  function componentsOf(file: string) {
    const script = read(root, file);
    if (!script) return [];
    return componentsOnce(file, script.code, () => componentsIn(script.code)).map((component) => {
      const { templateUrl, inline } = component;
      const template = templateUrl ? read(root, join(dirname(file), templateUrl)) : inline && script;
      return { file, component, template };
    });
  }

  return (inputs: string[]): TemplateTable => {
    const found = inputs
      .filter((input) => SCRIPT.test(input))
      .flatMap((input) => componentsOf(resolve(workspaceRoot, input)));
    const hostOf = hostMatcher(
      compiler,
      found.map(({ component }) => component),
    );
    return found.flatMap(({ file, component, template }) => {
      if (!template) return [];
      const { code, path } = template;
      const tags = tagsOnce(`${file}#${component.name}`, JSON.stringify(component) + code, () =>
        findInAngular(compiler, code, component),
      );
      const rows = tags.map((tag) => [
        tag.offset,
        [`${tag.line}:${tag.column}`, Number(tag.outline.wraps), hostOf(tag) ?? ""],
      ]);
      return { path, component: component.name, tags: Object.fromEntries(rows) };
    });
  };
}
