import { DECLARED_APP, type DeclaringWindow } from "./declared-app.ts";

/** Whether this is the frame that shows Storybook's stories, or the manager around it. */
export const isStorybook = () => !!document.querySelector('#storybook-root,link[href*="sb-manager/"]');

/** The app's folder in the repository, if the page says. A Storybook is apart from the app whose folder it shares. */
export function thisApp(folder = (window as DeclaringWindow)[DECLARED_APP]): string | undefined {
  return folder && isStorybook() ? `${folder}/.storybook`.replace(/^\.\//, "") : folder;
}
