import { isPreview } from "../../config/deployment.ts";
import { checkOptions, type MapleOptions, OVERLAY_ASSET, previewScript, scriptElement } from "../overlay-script.ts";
import { applicationTarget, architect, type BuilderContext } from "./architect.ts";
import { buildFolderOf, inlineLoader, withScripts } from "./index-page.ts";
import { turnOnLocations } from "./locations.ts";
import { previewFiles } from "./preview-files.ts";
import { projectDirOf } from "./project-dir.ts";

async function* build(
  { buildTarget, route, project }: MapleOptions & { buildTarget: string },
  context: BuilderContext,
) {
  checkOptions({ route, project });
  const { target, builder, tools } = await applicationTarget(buildTarget, context);
  const options = await context.validateOptions(await context.getTargetOptions(target), builder);
  if (!isPreview(process.env)) return yield* tools.buildApplication(options, context);

  const script = previewScript(OVERLAY_ASSET, { route, project }, await projectDirOf(target, context));
  const located = turnOnLocations(options, context);
  const files = previewFiles(context.workspaceRoot, located !== undefined);
  const write = options.security?.autoCsp ? inlineLoader : scriptElement;
  // Budgets are for what users download, and the locations would break them.
  yield* tools.buildApplication({ ...(located ?? options), budgets: [] }, context, {
    codePlugins: [files.plugin],
    async indexHtmlTransformer(html) {
      const folder = buildFolderOf(html, options.deployUrl);
      return withScripts(html, write({ ...script, src: folder + OVERLAY_ASSET }), folder + files.tagsAddress());
    },
  });
}

/** The builder `maple-loop:build`. It runs the app's own build, which with `MAPLE_PREVIEW=1` becomes a preview. */
export default architect().createBuilder(build);
