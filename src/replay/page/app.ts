import { thisApp } from "../../capture/app.ts";
import { DECLARED_APP, type DeclaringWindow } from "../../capture/declared-app.ts";

/** The script's tag says it too, in case that has not loaded. */
function folderNamedIn(page: Document | null | undefined): string | undefined {
  const script = page?.querySelector<HTMLScriptElement>('script[data-app][src*="overlay.js"]');
  return (page?.defaultView as DeclaringWindow | null)?.[DECLARED_APP] ?? script?.dataset.app;
}

/** The app that this page says it belongs to. Storybook's manager has no overlay, so its frame speaks for it. */
export function servedApp(): string | undefined {
  const stories = document.querySelector<HTMLIFrameElement>("iframe#storybook-preview-iframe");
  return thisApp(folderNamedIn(document) ?? folderNamedIn(stories?.contentDocument));
}
