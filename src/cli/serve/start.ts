import { parseListen, readServeSettings } from "../../config/serve.ts";
import { isLoopbackHost } from "../../review/hosts.ts";
import { inviteOwner } from "../../serve/first-start.ts";
import { log } from "../../serve/log.ts";
import { startServer } from "../../serve/server.ts";
import { openStorage } from "../../serve/storage/open.ts";
import { DEFAULT_PROJECT } from "../../serve/storage/storage.ts";
import { paint } from "../output.ts";
import { invitationLink, scriptTag } from "./links.ts";

/** However stuck a request, a publish or the database is. */
const EXIT_MS = 9_500;

function waysIn(origin: string, invitation: string | undefined, hasProjects: boolean): [string, string][] {
  const project = invitation ? DEFAULT_PROJECT : "PROJECT";
  const first: [string, string][] = hasProjects ? [] : [["First", "maple serve project add PROJECT --origin ORIGIN"]];
  return [
    ...first,
    ["Get in", invitation ? invitationLink(origin, invitation) : `maple serve invitation add ${project}`],
    ["Previews", scriptTag(origin)],
    ["Agents", `maple serve token add ${project}`],
  ];
}

const toldToStop = () =>
  new Promise<string>((resolve) => {
    for (const signal of ["SIGTERM", "SIGINT"]) process.once(signal, resolve);
  });

/** Serves until it is told to stop. What people read goes to stdout, and the log to stderr. */
export async function start({ listen }: { listen: string }): Promise<void> {
  const { host, port } = parseListen(listen);
  const settings = readServeSettings(process.env);
  const storage = openStorage(settings, process.cwd(), { serving: true });
  const { registry } = storage;
  // A log that nobody reads any more is no reason to stop serving.
  process.stderr.on("error", () => {});
  try {
    const server = await startServer({ settings, storage, log, host, port });
    try {
      const origin = settings.publicOrigin ?? server.origin;
      await registry.put("address", { id: "latest", origin });
      const invitation = await inviteOwner(settings, registry);
      const ways = waysIn(origin, invitation, (await registry.list("project")).length > 0);
      const stopping = toldToStop();
      const lines = ways.map(([label, text]) => `  ${paint("bold", label.padEnd(9))} ${text}`);
      console.log(
        `Maple's team server is listening on ${server.origin}, with comments in ${storage.place}.\n\n${lines.join("\n")}\n`,
      );
      log("info", "listening", { host, origin: server.origin, gate: Boolean(settings.gate) });
      if (!settings.publicOrigin && host !== "::1" && !isLoopbackHost(host)) {
        log("warn", "no_public_address", { fix: "Set MAPLE_URL, or only requests for localhost are answered." });
      }
      log("info", "stopping", { signal: await stopping });
    } finally {
      setTimeout(() => process.exit(1), EXIT_MS).unref();
      await server.stop();
    }
  } finally {
    await storage.close();
  }
  log("info", "stopped");
}
