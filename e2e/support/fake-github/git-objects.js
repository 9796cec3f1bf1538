import { createHash } from "node:crypto";

const shaOf = (kind, bytes) => createHash("sha1").update(`${kind} ${bytes.length}\0`).update(bytes).digest("hex");

/** A repository's objects and refs. A tree is kept flat, as a Map from each file's path to its blob. */
export function createGit() {
  const git = {
    blobs: new Map(),
    trees: new Map(),
    commits: new Map(),
    /** By full name, as in `refs/heads/main`. */
    refs: new Map(),
    /** Full names of refs that a rule keeps from being forced or deleted. */
    protectedRefs: new Set(),

    addBlob(bytes) {
      const sha = shaOf("blob", bytes);
      git.blobs.set(sha, bytes);
      return sha;
    },

    addTree(files) {
      const sha = shaOf("tree", JSON.stringify([...files].sort()));
      git.trees.set(sha, files);
      return sha;
    },

    addCommit(message, tree, parents) {
      const sha = shaOf("commit", JSON.stringify([message, tree, parents, git.commits.size]));
      git.commits.set(sha, { sha, message, tree, parents });
      return sha;
    },

    /** The commit that a sha, or a branch's or tag's name, stands for. */
    resolve(name = "main") {
      const ref = ["", "refs/", "refs/heads/", "refs/tags/"].find((start) => git.refs.has(start + name));
      return git.commits.get(ref === undefined ? name : git.refs.get(ref + name));
    },

    filesOf: (commit) => git.trees.get(commit?.tree) ?? new Map(),

    /** Newest first. */
    history: (commit) =>
      commit ? [commit, ...commit.parents.flatMap((sha) => git.history(git.commits.get(sha)))] : [],

    /** Commits a file to the default branch, or with no bytes its deletion. */
    commitFile(message, path, bytes) {
      const head = git.resolve();
      const files = new Map(git.filesOf(head));
      if (bytes) files.set(path, git.addBlob(Buffer.from(bytes)));
      else files.delete(path);
      git.refs.set("refs/heads/main", git.addCommit(message, git.addTree(files), head ? [head.sha] : []));
    },

    /** Whether a clone would have these bytes, in any commit. */
    reaches(bytes) {
      const commits = [...git.refs.values()].flatMap((sha) => git.history(git.commits.get(sha)));
      return commits.some((commit) => [...git.filesOf(commit).values()].includes(shaOf("blob", Buffer.from(bytes))));
    },
  };
  return git;
}
