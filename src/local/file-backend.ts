import { gitLine } from "../git/run.ts";
import type { Author } from "../review/comment.ts";
import { explainEmpty, fileStoreAt } from "../stores/file/store.ts";
import type { Backend } from "./backend.ts";

export function fileBackend(home: string, cwd: string): Backend {
  const store = fileStoreAt(home);
  let user: Promise<Author> | undefined;
  return {
    store,
    media: store.media,
    user() {
      user ??= gitLine(cwd, "config", "user.name").then((name) =>
        name ? { id: name, name, provenance: "server" } : { id: "guest", name: "Guest", provenance: "guest" },
      );
      return user;
    },
    image: ({ key }) => store.media.get(key),
    explainEmpty: () => explainEmpty(home),
    // A review on one machine has no pull request, and so no gate.
    refreshGate: async () => {},
  };
}
