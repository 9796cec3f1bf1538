// The parts of Astro's integration API that Maple uses. Astro is the project's dependency, so its own types are not here.

export interface AstroSettings {
  root: URL;
  base: string;
  trailingSlash: string;
  outDir: URL;
  server: { allowedHosts?: true | string[] | undefined };
  adapter?: unknown;
  vite: { plugins?: unknown[] | undefined };
}

export interface AstroSetup {
  command: string;
  config: AstroSettings;
  updateConfig(config: object): unknown;
  addMiddleware(middleware: { order: "pre"; entrypoint: string }): void;
  injectRoute(route: { pattern: string; entrypoint: string; prerender: boolean }): void;
}

export interface AstroIntegration {
  name: string;
  hooks: {
    "astro:config:setup"(setup: AstroSetup): void | Promise<void>;
    "astro:server:setup"(dev: { server: unknown }): void;
    "astro:server:start"(): void;
    "astro:build:done"(build: { dir: URL }): Promise<void>;
  };
}
