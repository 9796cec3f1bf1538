import type { ServerSettings } from "../config/settings.ts";
import type { Author } from "../review/comment.ts";
import { serverClient } from "../stores/server/client.ts";
import { serverStore } from "../stores/server/store.ts";
import type { Backend } from "./backend.ts";

export function serverBackend({ url, token }: ServerSettings): Backend {
  const client = serverClient(url, token);
  const store = serverStore(client);
  let user: Author | undefined;
  return {
    store,
    media: store.media,
    user: async () => (user ??= (await client.json<{ user: Author }>("/me")).user),
    image: ({ key }) => store.media.get(key),
    explainEmpty: async () =>
      "Check the branch's name against data-branch on the preview's script tag, and that MAPLE_TOKEN is for the same project. The team server's inbox lists the branches that have comments.",
    // The server publishes the gate itself, after every change.
    refreshGate: async () => {},
  };
}
