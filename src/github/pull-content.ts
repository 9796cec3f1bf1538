import * as z from "zod/mini";
import type { PullContent } from "../review/fix/lacking.ts";
import { linesOf, marksOf, marksOfPatch, originOf } from "../review/fix/marks.ts";
import type { FileView } from "../review/fix/presence.ts";
import type { FixedFile } from "../review/fix/schema.ts";
import type { PullRequest } from "../review/pull-request.ts";
import type { GitHubCall } from "./client.ts";
import { mayGoOn, pageOf } from "./paging.ts";
import { isDenied, statusOf } from "./refusal.ts";
import type { GitHubRepository } from "./repository.ts";

// The diff and the commits need only the right to read pull requests, which every token of Maple's has. Whole files need
// the right to read the code, which the Apps do without, so they only settle what the diff leaves in doubt.

/** GitHub lists no more of a pull request's files. */
const MAX_FILES = 3_000;

const fileSchema = z.object({
  filename: z.string(),
  previous_filename: z.optional(z.string()),
  status: z.string(),
  sha: z.nullish(z.string()),
  /** Absent for a binary file, and in a long diff. */
  patch: z.optional(z.string()),
});
const filesSchema = z.array(fileSchema);

const commitsSchema = z.array(
  z.object({
    sha: z.string(),
    commit: z.object({
      message: z.string(),
      author: z.nullish(z.object({ email: z.optional(z.string()), date: z.optional(z.string()) })),
    }),
  }),
);

/** A folder or a submodule has no content, and neither has a file of over 1 MB. */
const contentSchema = z.catch(z.optional(z.object({ sha: z.string(), content: z.string() })), undefined);

type ChangedFile = z.infer<typeof fileSchema>;

// An answer that has not changed gives the same objects again, so no diff is hashed twice.
const views = new WeakMap<ChangedFile, FileView>();

function viewOf(changed: ChangedFile): FileView {
  const known = views.get(changed);
  if (known) return known;
  const shown = changed.patch === undefined ? undefined : marksOfPatch(changed.patch);
  const blob = changed.status === "removed" ? null : (changed.sha ?? "");
  const view = { blob, marks: shown?.after ?? marksOf(), baseMarks: shown?.before };
  views.set(changed, view);
  return view;
}

/** The file that a pull request has added in place of a fixed one. Its diff cannot show that as a rename. */
function addedInPlaceOf({ from, to = "", base, spots = [] }: FixedFile, all: readonly ChangedFile[]) {
  const added = all.filter(({ status }) => status === "added");
  if (!from) return added.find(({ sha }) => sha?.startsWith(to));
  // A file that only looks alike must not pass for the fix, so it can show no more than that the old text is back.
  const having = (side: "old" | "new") =>
    added.find((each) => spots.some((spot) => viewOf(each).marks.has(spot[side])));
  return base || spots.some((spot) => spot.base) || having("new") ? undefined : having("old");
}

function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () => {
    loading ??= load();
    return loading;
  };
}

/** A pull request's code at its head. It asks GitHub for each part when that is first needed. */
export function pullContent({ client, path, fullName }: GitHubRepository, pull: PullRequest): PullContent {
  function callFor<Item>(what: string, schema: GitHubCall<Item[]>["schema"]): GitHubCall<Item[]> {
    const doing = `list the ${what} of pull request #${pull.number} of ${fullName}`;
    return { path: `${path}/pulls/${pull.number}/${what}`, schema, doing, needs: "Pull requests: Read" };
  }

  async function list<Item>(call: GitHubCall<Item[]>): Promise<Item[]> {
    const items: Item[] = [];
    for (let number = 1; ; number++) {
      const page = await client.page(pageOf(call, number));
      items.push(...page.value);
      if (!mayGoOn(page)) return items;
    }
  }
  const filesCall = callFor("files", filesSchema);
  const files = once(() => list(filesCall));

  /** GitHub leaves patches out once a page has about 20,000 lines of them, and sends them on a page of their own. */
  async function withPatch(changed: ChangedFile, { spots = [], to }: FixedFile): Promise<ChangedFile> {
    const isNeeded = changed.patch === undefined && spots.length > 0 && !changed.sha?.startsWith(to ?? "");
    const position = isNeeded ? (await files()).indexOf(changed) + 1 : 0;
    if (!position) return changed;
    const [alone] = await client.get({ ...filesCall, path: `${filesCall.path}?per_page=1&page=${position}` });
    return alone?.filename === changed.filename ? alone : changed;
  }

  async function changedFile(file: FixedFile): Promise<ChangedFile | undefined> {
    const all = await files();
    const named = all.find(({ filename }) => filename === file.path);
    const renamed = all.find((each) => each.status === "renamed" && each.previous_filename === file.path);
    if (!file.to) return named ?? (renamed && { filename: file.path, status: "removed" });
    return named ?? renamed ?? addedInPlaceOf(file, all);
  }

  let mayReadCode = true;
  const wholeFiles = new Map<string, FileView | undefined>();
  async function readWhole(name: string): Promise<FileView | undefined> {
    try {
      const found = await client.get({
        path: `${path}/contents/${name.split("/").map(encodeURIComponent).join("/")}?ref=${pull.head}`,
        schema: contentSchema,
        doing: `read a file of ${fullName}`,
        needs: "Contents: Read",
      });
      if (!found?.content) return undefined;
      const bytes = Uint8Array.from(atob(found.content), (char) => char.charCodeAt(0));
      return { blob: found.sha, marks: marksOf(linesOf(new TextDecoder().decode(bytes))) };
    } catch (error) {
      // GitHub also answers 404 for what a token may not see, so that does not show that the file is gone.
      if (statusOf(error) === 404) return undefined;
      if (!isDenied(error)) throw error;
      mayReadCode = false;
      return undefined;
    }
  }

  return {
    async inDiff(file) {
      const changed = await changedFile(file);
      if (changed) return viewOf(await withPatch(changed, file));
      const isListWhole = (await files()).length < MAX_FILES;
      return isListWhole ? { marks: marksOf(), baseMarks: marksOf() } : { blob: "", marks: marksOf() };
    },

    async atHead(file) {
      const name = (await changedFile(file))?.filename ?? file.path;
      // The path is from a stored comment, and these would lead out of the repository's contents.
      if (name.split("/").some((part) => ["", ".", ".."].includes(part))) return undefined;
      if (mayReadCode && !wholeFiles.has(name)) wholeFiles.set(name, await readWhole(name));
      return wholeFiles.get(name);
    },

    commits: once(async () =>
      (await list(callFor("commits", commitsSchema))).map(({ sha, commit: { author, message } }) => ({
        sha,
        origin: originOf(author?.email ?? "", author?.date ?? "", message),
      })),
    ),
  };
}
