import type { Server } from "node:net";
import type { Middleware } from "./dev-route.ts";

// The parts of webpack that the plugin uses. webpack is not a dependency, so its own types are not at hand.

export interface DevServer {
  options: {
    allowedHosts?: "all" | "auto" | string[];
    static?: false | { directory: string; publicPath: string[] }[];
  };
  server: Server;
}

interface NamedMiddleware {
  name: string;
  middleware: Middleware;
}

export interface DevServerOptions {
  setupMiddlewares?(middlewares: NamedMiddleware[], server: DevServer): NamedMiddleware[];
  onListening?(server: DevServer): void;
}

interface Hook<Argument> {
  tap(name: string, run: (argument: Argument) => void): void;
}

interface ResolvedModule {
  resource?: string;
  loaders?: { loader: string }[];
}

interface Source {
  buffer(): Buffer;
}

export interface WebpackCompilation {
  outputOptions: { publicPath?: unknown };
  hooks: { processAssets: { tapPromise(options: { name: string; stage: number }, run: () => Promise<void>): void } };
  getAssets(): { name: string; source: Source }[];
  emitAsset(name: string, source: Source, info: { minimized: boolean }): void;
  updateAsset(name: string, source: Source): void;
}

export interface WebpackCompiler {
  context: string;
  options: {
    mode?: string;
    target?: string | string[] | false;
    module: { rules: unknown[] };
    devServer?: DevServerOptions | false;
  };
  hooks: {
    thisCompilation: Hook<WebpackCompilation>;
    normalModuleFactory: Hook<{ hooks: { afterResolve: Hook<{ createData?: ResolvedModule }> } }>;
  };
  getInfrastructureLogger(name: string): { error(message: string): void };
  webpack: {
    Compilation: { PROCESS_ASSETS_STAGE_SUMMARIZE: number };
    EntryPlugin: new (
      context: string,
      entry: string,
      options: { name: undefined },
    ) => { apply(to: WebpackCompiler): void };
    sources: { RawSource: new (source: string | Buffer) => Source };
  };
}
