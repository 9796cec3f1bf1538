import type { ResolvedConfig } from "vite";

interface KitOptions {
  outDir: string;
  files: { routes: string };
  paths: { base: string; assets: string };
}

/** For the earlier releases of SvelteKit 2, which tell other plugins nothing. */
const DEFAULTS: KitOptions = {
  outDir: ".svelte-kit",
  files: { routes: "src/routes" },
  paths: { base: "", assets: "" },
};

/** SvelteKit's settings, if this is a SvelteKit app. Version 2 nests them in `kit`. */
export function kitOptions({ plugins }: ResolvedConfig): KitOptions | undefined {
  const setup = plugins.find(({ name }) => name === "vite-plugin-sveltekit-setup");
  return setup && (setup.api?.options?.kit ?? setup.api?.options ?? DEFAULTS);
}
