import { domToBlob } from "modern-screenshot";
import type { Box } from "../review/anchor.ts";

export type Screenshot = { blob: Blob } | { reason: string };

export async function captureScreenshot(_: {
  element?: Element | null | undefined;
  box?: Box | undefined;
  signal?: AbortSignal;
}): Promise<Screenshot> {
  try {
    return { blob: await domToBlob(document.body, { width: innerWidth, height: innerHeight }) };
  } catch {
    return { reason: "The browser could not draw this page." };
  }
}
