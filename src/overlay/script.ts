import { launch } from "./launcher/launch.ts";
import { isNewEnough } from "./launcher/new-enough.ts";

// The hashed file names, filled in by scripts/build/overlay.js.
declare const APP_CHUNK: string;
declare const MOCK_CHUNK: string;
declare const TOO_OLD_CHUNK: string;

// A module has no currentScript, and a classic script no import.meta, so a module looks for its own tag.
const script =
  (document.currentScript as HTMLScriptElement | null) ??
  document.querySelector<HTMLScriptElement>('script[type=module][src*="/overlay.js"]');
const folder = new URL(".", script?.src || `${origin}/api/maple/`).href;

if (isNewEnough()) {
  launch(
    { ...script?.dataset, route: script?.dataset.route || folder },
    () => import(folder + APP_CHUNK),
    () => import(folder + MOCK_CHUNK),
  );
} else {
  import(folder + TOO_OLD_CHUNK);
}
