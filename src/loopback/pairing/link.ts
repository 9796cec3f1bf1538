import { renderUnicodeCompact } from "uqr";
import { sign } from "./key.ts";

export const PAIR_PATH = "/pair";
const LINK_LIFE_MS = 24 * 3_600_000;

/** `route` is the route's address, as the guest reaches it. */
export function pairingLink(key: Buffer, route: string, lifeMs = LINK_LIFE_MS): string {
  return `${route}${PAIR_PATH}?key=${sign(key, "link", Date.now() + lifeMs)}`;
}

const WHITE_ON_BLACK = "\x1b[97;40m";
const RESET = "\x1b[0m";

/** Its light squares are drawn in the text's colour, so on a light terminal it would be a negative without colours. */
export function qrCode(link: string, { isTTY }: { isTTY?: boolean } = process.stdout): string {
  const coloured = isTTY && !process.env.NO_COLOR;
  const lines = renderUnicodeCompact(link, { border: 2 }).split("\n");
  return lines.map((line) => `  ${coloured ? WHITE_ON_BLACK + line + RESET : line}`).join("\n");
}
