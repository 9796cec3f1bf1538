import * as z from "zod/mini";
import type { HttpMethod } from "./exchange.ts";
import { pageOf } from "./paging.ts";
import type { CallPurpose } from "./refusal.ts";
import type { GitHubRepository } from "./repository.ts";

const objectSchema = z.object({ sha: z.string() });
const refsSchema = z.array(z.object({ ref: z.string() }));
const treeSchema = z.object({ tree: z.array(z.object({ path: z.string(), sha: z.string() })) });
const commitsSchema = z.array(
  z.object({
    sha: z.string(),
    parents: z.array(objectSchema),
    commit: z.object({ message: z.string(), tree: objectSchema }),
  }),
);
const repositorySchema = z.object({ node_id: z.string(), default_branch: z.string() });
const mutationSchema = z.object({ errors: z.optional(z.array(z.object({ message: z.string() }))) });

export type GitCommit = z.infer<typeof commitsSchema>[number];

const UPDATE_REFS = "mutation ($input: UpdateRefsInput!) { updateRefs(input: $input) { clientMutationId } }";

/** A repository's git objects and references. A `ref` is written without `refs/`, as in `tags/v1`. */
export function gitData({ client, path }: GitHubRepository, purpose: CallPurpose) {
  const send = <Value>(method: HttpMethod, to: string, schema: z.ZodMiniType<Value>, body?: object) =>
    client.send(method, { path: path + to, schema, ...purpose }, body);
  const create = async (kind: string, body: object) => (await send("POST", `/git/${kind}`, objectSchema, body)).sha;

  return {
    about: () => send("GET", "", repositorySchema),
    createBlob: (base64: string) => create("blobs", { content: base64, encoding: "base64" }),
    createTree: (file: string, blob: string) =>
      create("trees", { tree: [{ path: file, mode: "100644", type: "blob", sha: blob }] }),
    createCommit: (message: string, tree: string, parents: string[]) => create("commits", { message, tree, parents }),
    createRef: (ref: string, sha: string) => send("POST", "/git/refs", z.unknown(), { ref: `refs/${ref}`, sha }),
    deleteRef: (ref: string) => send("DELETE", `/git/refs/${ref}`, z.unknown()),
    entriesOf: async (tree: string) => (await send("GET", `/git/trees/${tree}`, treeSchema)).tree,

    async refsBeginning(prefix: string): Promise<string[]> {
      const refs = await client.get({ path: `${path}/git/matching-refs/${prefix}`, schema: refsSchema, ...purpose });
      return refs.map(({ ref }) => ref.replace("refs/", ""));
    },

    /** A page of the history of a branch or a commit, newest first. With `file`, only the commits that changed it. */
    history(from: string, { file, page = 1 }: { file?: string; page?: number } = {}): Promise<GitCommit[]> {
      const query = new URLSearchParams({ sha: from, ...(file ? { path: file } : {}) });
      return client.send("GET", pageOf({ path: `${path}/commits?${query}`, schema: commitsSchema, ...purpose }, page));
    },

    /** Forces a ref to `to` if it is still at `from`, which only GraphQL can do. Gives GitHub's reason if it did not. */
    async swapRef(repositoryId: string, ref: string, from: string, to: string): Promise<string | undefined> {
      const refUpdates = [{ name: `refs/${ref}`, beforeOid: from, afterOid: to, force: true }];
      // On Enterprise Server it lies beside the REST API's root, not under it.
      const call = { path: client.apiUrl.endsWith("/v3") ? "/../graphql" : "/graphql", schema: mutationSchema };
      const body = { query: UPDATE_REFS, variables: { input: { repositoryId, refUpdates } } };
      return (await client.send("POST", { ...call, ...purpose }, body)).errors?.[0]?.message;
    },
  };
}

export type GitData = ReturnType<typeof gitData>;
