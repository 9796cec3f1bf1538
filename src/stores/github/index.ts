export { githubMedia } from "./media.ts";
export { githubStore } from "./store.ts";
