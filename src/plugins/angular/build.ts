import { createHash } from "node:crypto";
import { join } from "node:path";
import { isPreview } from "../../config/deployment.ts";
import { checkOptions, type MapleOptions, OVERLAY_ASSET, overlayAssets, previewScript } from "../overlay-script.ts";
import { applicationTarget, architect, type BuilderContext, type EsbuildPlugin } from "./architect.ts";
import { buildFolderOf, withScripts } from "./index-page.ts";
import { withLocations } from "./locations.ts";
import { TAGS_ASSET, tagsScript } from "./page-tags.ts";
import { projectDirOf } from "./project-dir.ts";
import { templateReader } from "./templates.ts";

/** Adds Maple's scripts to the browser's files. */
function filesPlugin(workspaceRoot: string): EsbuildPlugin {
  const readTemplates = templateReader(workspaceRoot);
  return {
    name: "maple",
    setup({ initialOptions: { platform, outdir = workspaceRoot }, onEnd }) {
      if (platform !== "browser") return;
      onEnd(async ({ errors, metafile, outputFiles }) => {
        if (errors.length > 0) return;
        const tags = tagsScript(readTemplates(Object.keys(metafile?.inputs ?? {})));
        for (const [name, text] of [...(await overlayAssets()), [TAGS_ASSET, tags] as const]) {
          const hash = createHash("sha256").update(text).digest("hex");
          outputFiles?.push({ path: join(outdir, name), contents: Buffer.from(text), hash, text });
        }
      });
    },
  };
}

async function* build({ buildTarget, route }: MapleOptions & { buildTarget: string }, context: BuilderContext) {
  checkOptions({ route });
  const { target, builder, tools } = await applicationTarget(buildTarget, context);
  const options = await context.validateOptions(await context.getTargetOptions(target), builder);
  if (!isPreview(process.env)) return yield* tools.buildApplication(options, context);

  const script = previewScript(OVERLAY_ASSET, { route }, await projectDirOf(target, context));
  // Budgets are for what users download, and the locations would break them.
  yield* tools.buildApplication({ ...withLocations(options, context), budgets: [] }, context, {
    codePlugins: [filesPlugin(context.workspaceRoot)],
    async indexHtmlTransformer(html) {
      const folder = buildFolderOf(html, options.deployUrl);
      return withScripts(html, { ...script, src: folder + OVERLAY_ASSET }, folder + TAGS_ASSET);
    },
  });
}

/** The builder `maple-loop:build`. It runs the app's own build, which with `MAPLE_PREVIEW=1` becomes a preview. */
export default architect().createBuilder(build);
