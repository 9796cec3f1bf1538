import type { StoreAndUser } from "../agent/session.ts";
import type { ServerSettings } from "../config/store.ts";
import type { Author } from "../review/comment.ts";
import { serverClient } from "../stores/server/client.ts";
import { serverStore } from "../stores/server/store.ts";

export function openServerStore({ url, token, pullRequest }: ServerSettings): StoreAndUser {
  const client = serverClient(url, token, pullRequest);
  return { store: serverStore(client), user: async () => (await client.json<{ user: Author }>("/me")).user };
}
