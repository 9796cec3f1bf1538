import { drafts } from "./drafts.ts";

/** Has each finished drawing put into its picture, also if the tab that it was made in has gone. A send waits for it. */
export async function resumeDrawings(): Promise<void> {
  if (!drafts.peek().some(({ pictures }) => pictures.some(({ finished }) => finished))) return;
  await import("../composer/index.ts").then(({ saveFinishedDrawings }) => saveFinishedDrawings()).catch(() => {});
}
