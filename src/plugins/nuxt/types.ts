// The little of Nuxt and Nitro that Maple uses. Their own types are not installed where Maple is built.
import type { UserConfig } from "vite";

export interface NitroSettings {
  plugins?: string[];
  virtual?: Record<string, unknown>;
}

export interface Nitro {
  options: Required<NitroSettings> & {
    static: boolean;
    output: { publicDir: string };
    publicAssets: { dir: string; baseURL?: string }[];
    handlers: { route: string; handler: string; lazy: boolean }[];
    externals: { inline?: unknown[] };
    routeRules: Record<string, object>;
  };
  hooks: { hook(name: "prerender:config", handler: (config: NitroSettings) => void): void };
}

export interface NuxtListener {
  url: string;
  /** The dev server's own address, where `url` is that of a proxy in front of it. */
  _url?: string;
  getURLs(): Promise<{ url: string; type: string }[]>;
}

export interface Nuxt {
  options: {
    dev: boolean;
    test: boolean;
    rootDir: string;
    buildDir: string;
    builder: unknown;
    app: { baseURL: string };
    devServer: { host?: string; port?: number; https: unknown; cors?: { origin?: unknown } };
    experimental: { buildCache?: boolean };
    maple?: unknown;
  };
  hook(name: "listen", handler: (server: unknown, listener: NuxtListener) => unknown): void;
  hook(name: "vite:extend", handler: (context: { config: UserConfig }) => void): void;
  hook(name: "nitro:build:before" | "nitro:build:public-assets", handler: (nitro: Nitro) => unknown): void;
}
