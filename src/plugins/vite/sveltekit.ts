import type { Plugin, ResolvedConfig } from "vite";
import { scriptPlace } from "../../tagger/prologue.ts";
import { type MapleOptions, OVERLAY_ASSET, type ScriptAttributes, scriptElement } from "../overlay-script.ts";
import { isTestRun, scriptFor, WHEN_REVIEWED } from "./reviewed.ts";
import { kitOptions } from "./sveltekit-options.ts";

/** The modules into which SvelteKit compiles `app.html` and `error.html`, in its versions 2 and 3. */
const TEMPLATE_MODULE = /\/generated\/(\w+\/)?(server|server\/internal|shared\/error-template)\.js$/;
/** A template is a function that joins strings, and the first of them holds the start of the page. */
const TEMPLATE_START = /(?<opening>\(\{ (?<kind>head|status), [\w, ]+ \}\) => )(?<literal>"(?:[^"\\]|\\.)*")/g;

/** The script's element, as an expression inside the template of pages, which is given `assets` and `nonce`. */
function elementInPage(script: ScriptAttributes, isPreview: boolean): string {
  const src = isPreview ? `%sveltekit.assets%/${OVERLAY_ASSET}` : script.src;
  const element = JSON.stringify(scriptElement({ ...script, src, nonce: "%sveltekit.nonce%" }));
  return element.replace("%sveltekit.nonce%", '" + nonce + "').replace("%sveltekit.assets%", '" + assets + "');
}

function withElements(code: string, elements: { page: string; error: string }): string {
  return code.replace(TEMPLATE_START, (_, opening: string, kind: string, literal: string) => {
    const html: string = JSON.parse(literal);
    const { at } = scriptPlace(html);
    const element = kind === "head" ? elements.page : elements.error;
    return `${opening}${JSON.stringify(html.slice(0, at))} + ${element} + ${JSON.stringify(html.slice(at))}`;
  });
}

function elementsFor(config: ResolvedConfig, options: MapleOptions) {
  const kit = kitOptions(config);
  if (!kit || isTestRun(config)) return undefined;
  const script = scriptFor(config, options);
  const isPreview = config.command === "build";
  const src = isPreview ? `${kit.paths.assets || kit.paths.base}/${OVERLAY_ASSET}` : script.src;
  return { page: elementInPage(script, isPreview), error: JSON.stringify(scriptElement({ ...script, src })) };
}

/** SvelteKit 3 warns of each plugin that has this hook. Storybook keeps a part of SvelteKit, and does call it. */
function dropHtmlHooks({ plugins }: ResolvedConfig): void {
  if (plugins.some(({ name }) => name.includes("storybook"))) return;
  for (const plugin of plugins) if (plugin.name.startsWith("maple:")) delete plugin.transformIndexHtml;
}

/**
 * Writes the overlay's script into SvelteKit's templates, which Vite's HTML hooks never see. Every page comes from
 * them, also one that loads no module, as with `csr = false`.
 */
export function sveltekitPlugin(options: MapleOptions): Plugin {
  let elements: ReturnType<typeof elementsFor>;

  return {
    name: "maple:sveltekit",
    ...WHEN_REVIEWED,

    configResolved(config) {
      elements = elementsFor(config, options);
      if (elements) dropHtmlHooks(config);
    },

    transform: {
      order: "pre",
      filter: { id: TEMPLATE_MODULE },
      handler(code, id) {
        return elements && TEMPLATE_MODULE.test(id) ? { code: withElements(code, elements), map: null } : undefined;
      },
    },
  };
}
