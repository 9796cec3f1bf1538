import { existsSync, realpathSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import { unescape as decodeLeniently } from "node:querystring";

/** The review, the views and agents in git's folder, which in a bare repository has any name, and the user's logins and keys. */
const FOLDER_NAME = /\.maple|maple-(views|agents)|\.(cache|config)\/maple/.source;
/** Windows ignores dots and spaces at the end of a name, and takes what follows a colon for a stream of that file. */
const NAME_END = /[. ]*(:[\w$:]{0,40})?\//.source;
const PRIVATE_FOLDER = new RegExp(`[/=:](${FOLDER_NAME})${NAME_END}`, "i");

export const NOT_SERVED = "Maple's own files hold comments and pictures, so this server never gives them out.";

/** An address as the most forgiving server would read it. Some decode twice, and `URL` drops tabs and line breaks. */
function plainly(address: string): string {
  const decoded = decodeLeniently(decodeLeniently(decodeLeniently(address)));
  return decoded.replaceAll("\\", "/").replace(/[\t\r\n]/g, "");
}

/** The query counts too: a server that joins the whole address to a folder lets `?/../` lead out of it. */
const namesPrivateFile = (address: string) => PRIVATE_FOLDER.test(plainly(address));

/** Whether a path leads to one of Maple's own files, also through a link or by a short name on Windows. */
export function isPrivateFile(path: string): boolean {
  try {
    // Most paths that are asked about do not exist, and an exception is slow.
    return existsSync(path) && PRIVATE_FOLDER.test(`${realpathSync.native(path).replaceAll("\\", "/")}/`);
  } catch {
    // A pipe has no real path, and neither has a file that was deleted a moment ago.
    return false;
  }
}

/** A folder that a server gives out, and the path at which it does. */
export type ServedFolder = [path: string, folder: string];

export function asksForPrivateFile(address: string, served: readonly ServedFolder[]): boolean {
  if (namesPrivateFile(address)) return true;
  const asked = decodeLeniently(address.replace(/[?#].*/s, ""));
  // A client may send a whole URL in place of a path.
  const path = asked.replace(/^https?:\/\/[^/]*/i, "").replace(/^\/+/, "/");
  return served.some(([at, folder]) => path.startsWith(at) && isPrivateFile(join(folder, path.slice(at.length))));
}

/** A server's first middleware. It does not rely on the server's own list of denied files, which a user can replace. */
export function hidePrivateFiles(served: readonly ServedFolder[] = []) {
  return (request: IncomingMessage, response: ServerResponse, next: () => void): void => {
    if (!asksForPrivateFile(request.url ?? "", served)) next();
    else response.writeHead(403, { "content-type": "text/plain", "cache-control": "no-store" }).end(`${NOT_SERVED}\n`);
  };
}
