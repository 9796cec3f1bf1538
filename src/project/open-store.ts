import type { StoreAndUser } from "../agent/session.ts";
import type { StoreSettings } from "../config/store.ts";
import { gitLine } from "../git/run.ts";
import { type Author, NOBODY } from "../review/comment.ts";
import { openHome } from "../stores/file/folder.ts";
import { fileStoreAt } from "../stores/file/store.ts";

function openFileStore(cwd: string): StoreAndUser {
  async function user(): Promise<Author> {
    const name = await gitLine(cwd, "config", "user.name");
    return name ? { id: name, name, provenance: "server" } : NOBODY;
  }
  return { store: fileStoreAt(openHome(cwd)), user };
}

/** The others are loaded only when chosen, since the Stop hook runs at the end of every turn. */
async function openChosen(settings: StoreSettings, cwd: string): Promise<StoreAndUser> {
  if (settings.kind === "github") return (await import("./github-store.ts")).openGitHubStore(settings);
  if (settings.kind === "server") return (await import("./server-store.ts")).openServerStore(settings);
  return openFileStore(cwd);
}

/** Opens the store that `config/store.ts` chose, with the person that this machine is known to it as. */
export async function openStore(settings: StoreSettings, cwd: string): Promise<StoreAndUser> {
  const { store, user: askUser } = await openChosen(settings, cwd);
  let known: Author | undefined;
  async function user(): Promise<Author> {
    known ??= await askUser();
    return known;
  }
  return { store, user };
}
