import type { Page } from "playwright-core";
import type { CommentContext } from "../review/context.ts";
import type { Image } from "../stores/store.ts";
import { conditionsOf } from "./conditions.ts";

/** A phone at 3× fits. Agents scale larger pictures down anyway. */
const MAX_SIDE = 2_800;
/** Past this the page is mostly photographs, which JPEG suits. */
const MAX_PNG_BYTES = 1_500_000;
const DRAW_TIMEOUT_MS = 12_000;

/** The whole viewport, as in the reviewer's screenshot, so that the two can be laid over each other. */
export async function photograph(page: Page, context: CommentContext): Promise<Image> {
  const { viewport, deviceScaleFactor } = conditionsOf(context);
  const scale = Math.max(viewport.width, viewport.height) * deviceScaleFactor > MAX_SIDE ? "css" : "device";
  // Hiding the caret takes a style sheet, which a strict policy would report as an error.
  const take = async (type: "png" | "jpeg") =>
    new Uint8Array(await page.screenshot({ type, scale, caret: "initial", timeout: DRAW_TIMEOUT_MS }));
  const png = await take("png");
  return png.length > MAX_PNG_BYTES
    ? { bytes: await take("jpeg"), contentType: "image/jpeg" }
    : { bytes: png, contentType: "image/png" };
}
