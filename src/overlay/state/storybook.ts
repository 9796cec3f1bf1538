// Only a page of Storybook loads this file.

import { manager } from "../../capture/story.ts";

export { asStory } from "../../capture/story.ts";
export { storyIn } from "../../review/story.ts";

/** Where a story's address is opened, so that a reviewer who is in the manager stays in it. */
export const storyWindow: Window = manager ?? window;

/** A story's address in this Storybook, whichever folder the one that it was stored on was served from. */
export function storyAddress(story: string, { search, hash }: URL): URL {
  const url = Object.assign(new URL(storyWindow.location.href), { hash });
  const parameters = new URLSearchParams(search);
  const isFrameAlone = !manager && document.getElementById("storybook-root");
  const own = isFrameAlone
    ? `id=${story}`
    : `path=/${parameters.get("viewMode") === "docs" ? "docs" : "story"}/${story}`;
  for (const name of isFrameAlone ? ["id", "path"] : ["id", "path", "viewMode"]) parameters.delete(name);
  url.search = [own, `${parameters}`].filter(Boolean).join("&");
  return url;
}
