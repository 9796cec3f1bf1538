import { Server as TlsServer } from "node:tls";
import { type PairedRoute, pairedRoute } from "../loopback/paired-route.ts";
import { networkOrigins } from "../loopback/pairing/announce.ts";
import { hidePrivateFiles, type ServedFolder } from "../loopback/private-files.ts";
import { messageOf } from "../review/error.ts";
import { asMiddleware, type Middleware, routeHosts } from "./dev-route.ts";
import type { DevServer, WebpackCompiler } from "./webpack-types.ts";

/** Puts a middleware before all others, so that no proxy, body parser or static folder gets the request first. */
function putFirst(compiler: WebpackCompiler, name: string, create: (server: DevServer) => Middleware): void {
  const { devServer = {} } = compiler.options;
  if (!devServer) return;
  compiler.options.devServer = {
    ...devServer,
    setupMiddlewares: (standard, server) => [
      { name, middleware: create(server) },
      ...(devServer.setupMiddlewares?.(standard, server) ?? standard),
    ],
  };
}

export function hideFromRequests(compiler: WebpackCompiler): void {
  putFirst(compiler, "maple-private-files", ({ options }) =>
    hidePrivateFiles(
      (options.static || []).flatMap(({ directory, publicPath }) =>
        publicPath.map((path): ServedFolder => [path, directory]),
      ),
    ),
  );
}

export function mountRoute(compiler: WebpackCompiler): void {
  let route: Promise<PairedRoute | undefined> | undefined;

  putFirst(compiler, "maple", ({ options: { allowedHosts } }) => {
    const hosts = routeHosts(allowedHosts === "all" ? true : [allowedHosts ?? []].flat());
    const opening = pairedRoute({ cwd: compiler.context, env: process.env, ...hosts }).catch((error) => {
      compiler.getInfrastructureLogger("maple").error(messageOf(error));
      return undefined;
    });
    route = opening;
    return async (request, response, next) => {
      const opened = await opening;
      if (opened) asMiddleware(opened)(request, response, next);
      else next();
    };
  });

  const { devServer } = compiler.options;
  if (!devServer) return;
  const { onListening } = devServer;
  devServer.onListening = (running) => {
    onListening?.(running);
    const origins = networkOrigins(running.server.address(), running.server instanceof TlsServer);
    route?.then((opened) => opened?.announce(origins));
  };
}
