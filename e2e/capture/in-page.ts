import { captureContext } from "../../src/capture/context.ts";
import { startRecorder } from "../../src/capture/recorder.ts";
import { captureScreenshot } from "../../src/capture/screenshot.ts";

export const recorder = startRecorder((url) => url.includes("/api/maple/"));

export const context = (element) => captureContext(recorder, element);

export async function screenshot(element) {
  const shot = await captureScreenshot({ element });
  return shot.blob ? { base64: new Uint8Array(await shot.blob.arrayBuffer()).toBase64(), hatched: shot.hatched } : shot;
}
