import type { ResolvedConfig } from "vite";

interface KitOptions {
  outDir: string;
  files: { routes: string };
  paths: { base: string; assets: string };
}

/** SvelteKit's settings with their defaults filled in, if this is a SvelteKit app. Version 2 nests them in `kit`. */
export function kitOptions({ plugins }: ResolvedConfig): KitOptions | undefined {
  const options = plugins.find(({ name }) => name === "vite-plugin-sveltekit-setup")?.api?.options;
  return options?.kit ?? options;
}
