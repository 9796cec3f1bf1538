import { createRequire } from "node:module";
import { MapleError } from "../../review/error.ts";
import type { Middleware } from "../dev-route.ts";

/** What Maple uses of Angular's build tools, which are the project's packages and not Maple's. */
export interface ArchitectTarget {
  project: string;
  target: string;
  configuration?: string;
}

export interface AngularBuildOptions {
  tsConfig: string;
  aot?: boolean;
  baseHref?: string;
  deployUrl?: string;
  security?: { autoCsp?: unknown };
  budgets?: unknown[];
}

export interface BuilderContext {
  workspaceRoot: string;
  target?: ArchitectTarget;
  logger: { warn(message: string): void; error(message: string): void; info(message: string): void };
  getTargetOptions(target: ArchitectTarget): Promise<AngularBuildOptions>;
  getBuilderNameForTarget(target: ArchitectTarget): Promise<string>;
  getProjectMetadata(project: string): Promise<{ root?: string }>;
  validateOptions<Options>(options: Options, builder: string): Promise<Options>;
}

export interface BuilderOutput {
  success: boolean;
  baseUrl?: string;
}

interface EsbuildResult {
  errors: unknown[];
  metafile?: { inputs: Record<string, unknown> };
  outputFiles?: { path: string; contents: Uint8Array; hash: string; readonly text: string }[];
}

export interface EsbuildPlugin {
  name: string;
  setup(build: {
    initialOptions: { platform?: string; outdir?: string; absWorkingDir?: string };
    onEnd(callback: (result: EsbuildResult) => void | Promise<void>): void;
  }): void;
}

type IndexTransformer = (html: string) => Promise<string>;

export interface DevServerExtensions {
  buildPlugins: EsbuildPlugin[];
  middleware: Middleware[];
  indexHtmlTransformer: IndexTransformer;
}

interface BuildPackage {
  buildApplication(
    options: AngularBuildOptions,
    context: BuilderContext,
    extensions?: { codePlugins: EsbuildPlugin[]; indexHtmlTransformer: IndexTransformer },
  ): AsyncIterable<BuilderOutput>;
  executeDevServerBuilder(
    options: object,
    context: BuilderContext,
    extensions: DevServerExtensions,
  ): AsyncIterable<BuilderOutput>;
}

interface Architect {
  createBuilder<Options>(run: (options: Options, context: BuilderContext) => AsyncIterable<BuilderOutput>): unknown;
  targetFromTargetString(specifier: string, project?: string, target?: string): ArchitectTarget;
}

export const BUILD_PACKAGES = ["@angular/build", "@angular-devkit/build-angular"];

/** Loads one of Angular's build tools. A strict package manager shows it only to the package that depends on it. */
function loadBuildTool<Tool>(id: string, folder: string, owners = BUILD_PACKAGES): Tool {
  const require = createRequire(import.meta.url);
  const manifestOf = (owner: string) => {
    try {
      return require.resolve(`${owner}/package.json`, { paths: [folder] });
    } catch {
      return undefined;
    }
  };
  const manifest = owners.map(manifestOf).find(Boolean);
  if (manifest) return createRequire(manifest)(id);
  throw new MapleError("angular_build_missing", {
    problem: `Maple's builder runs Angular's own, but ${owners.join(" or ")} is not installed for ${folder}.`,
    fix: "Install the project's packages, and run the command in its workspace.",
  });
}

export const architect = () => loadBuildTool<Architect>("@angular-devkit/architect", process.cwd());

/** The target that builds the app, and Angular's code for it. The older package's builder is an alias of the newer one's. */
export async function applicationTarget(specifier: string, context: BuilderContext) {
  const target = architect().targetFromTargetString(specifier, context.target?.project, "build");
  const builder = await context.getBuilderNameForTarget(target);
  const owner = BUILD_PACKAGES.find((name) => builder === `${name}:application`);
  if (!owner) {
    throw new MapleError("angular_builder_unknown", {
      problem: `Maple works with Angular's application builder, but ${target.project}:${target.target} uses ${builder}.`,
      fix: "Give this target its earlier builder again, and use `maple review` on the running site.",
    });
  }
  return {
    target,
    builder,
    owner,
    tools: loadBuildTool<BuildPackage>("@angular/build", context.workspaceRoot, [owner]),
  };
}
