import { setFlagsFromString } from "node:v8";
import type { MailSettings } from "../../config/notices.ts";
import { parseListen, readServeSettings } from "../../config/serve.ts";
import type { MapleError } from "../../review/error.ts";
import { isLoopbackHost } from "../../review/hosts.ts";
import { OWNER_LINK_MINUTES } from "../../serve/access/owners.ts";
import { prepareStart } from "../../serve/first-start.ts";
import { ownerLink } from "../../serve/links.ts";
import { log, revealed } from "../../serve/log.ts";
import { startServer } from "../../serve/server.ts";
import { openStorage } from "../../serve/storage/open.ts";
import { paint } from "../output.ts";

/** However stuck a request, a publish or the database is. */
const EXIT_MS = 9_500;

function waysIn(origin: string, ownerSecret: string | undefined): string[] {
  if (!ownerSecret) return [`Its inbox is at ${origin}/`, "For a link that signs an owner in, run: maple serve owner"];
  return [
    `Open this link within ${OWNER_LINK_MINUTES} minutes to sign in as its owner, add projects and invite reviewers:`,
    paint("bold", ownerLink(origin, ownerSecret)),
  ];
}

function aboutMail(mail: MailSettings | undefined): string {
  if (mail) return `Email is on, from ${mail.from.address} through ${mail.host}, port ${mail.port}.`;
  return "Email is off. To turn it on, set MAPLE_SMTP_URL and MAPLE_MAIL_FROM.";
}

/** Reviews can be read from a storage that takes no writes. The log and /health say what is wrong. */
function startAnyway(error: MapleError): undefined {
  if (error.code !== "storage_full" && error.code !== "storage_read_only") throw error;
}

const toldToStop = () =>
  new Promise<string>((resolve) => {
    for (const signal of ["SIGTERM", "SIGINT"]) process.once(signal, resolve);
  });

/** Serves until it is told to stop. What people read goes to stdout, and the log to stderr. */
export async function start({ listen }: { listen: string }): Promise<void> {
  const { host, port } = parseListen(listen);
  // On a machine with much memory, V8 lets garbage grow to several times what is in use before it collects any.
  setFlagsFromString("--heap-growing-percent=100");
  const settings = readServeSettings(process.env);
  const storage = openStorage(settings, process.cwd(), { serving: true });
  // A log that nobody reads any more is no reason to stop serving.
  process.stderr.on("error", () => {});
  try {
    const server = await startServer({ settings, storage, log, host, port });
    try {
      const origin = settings.publicOrigin ?? server.origin;
      const ways = waysIn(origin, await prepareStart(settings, storage.registry, origin).catch(startAnyway));
      const stopping = toldToStop();
      const lines = ways.map((line) => `  ${line}`);
      console.log(
        `Maple's team server is listening on ${server.origin}, with comments in ${storage.place}.\n${aboutMail(settings.mail)}\n\n${lines.join("\n")}\n`,
      );
      log("info", "listening", {
        host,
        origin: server.origin,
        gate: Boolean(settings.gate),
        mail: Boolean(settings.mail),
      });
      if (!settings.publicOrigin && host !== "::1" && !isLoopbackHost(host)) {
        log("warn", "no_public_address", { fix: "Set MAPLE_URL, or only requests for localhost are answered." });
      }
      log("info", "stopping", { signal: await stopping });
    } finally {
      setTimeout(() => process.exit(1), EXIT_MS).unref();
      await server.stop();
    }
  } catch (error) {
    throw revealed(error);
  } finally {
    await storage.close();
  }
  log("info", "stopped");
}
