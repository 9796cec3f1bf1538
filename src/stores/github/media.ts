import { decodeBase64, encodeBase64 } from "hono/utils/encode";
import * as z from "zod/mini";
import { gitData } from "../../github/git-data.ts";
import { ifMissing, statusOf } from "../../github/refusal.ts";
import { openRepository, type RepositoryOptions, readAccess } from "../../github/repository.ts";
import { inTurn, MAX_TURN_WAIT_MS } from "../../queue/in-turn.ts";
import { MapleError } from "../../review/error.ts";
import { asImage } from "../image.ts";
import { fileKeyOf, isImageKey, originOf } from "../image-key.ts";
import type { MediaStore } from "../store.ts";
import { COMMIT_MESSAGES, forgetFile, SHOTS_FOLDER } from "./media-history.ts";

// Each picture is a commit with no parent, which only a tag of its own refers to. Uploads share nothing that they could
// race for, and deleting the tag leaves the picture in no history.

const TAGS = "tags/maple/";
const README = "Maple keeps each screenshot here under a tag of its own, whose name begins with `maple/`.\n";
const RETRY_DELAYS_MS = [200, 600, 1500];

const fileSchema = z.object({ sha: z.string(), content: z.nullish(z.string()) });

const fileOf = (key: string) => `${SHOTS_FOLDER}/${key.replace("shot-", "").slice(0, 2)}/${key}`;

/** GitHub's git database answers 409 until a repository has a commit. */
const isEmpty = (error: unknown) => statusOf(error) === 409;

/**
 * Keeps screenshots in a private repository of their own. The token should reach no other repository.
 *
 * @example githubMedia({ owner: "acme", repo: "shop-screenshots", token: process.env.MAPLE_MEDIA_TOKEN })
 */
export function githubMedia(options: RepositoryOptions): MediaStore {
  const repository = openRepository(options);
  const { client, path, fullName } = repository;
  const reading = { doing: `read a screenshot from ${fullName}`, needs: "Contents: Read" };
  const saving = { doing: `save the screenshot in ${fullName}`, needs: "Contents: Read and write" };
  const deleting = { ...saving, doing: `delete the screenshot in ${fullName}` };

  const read = (at: string) => client.send("GET", { path: path + at, schema: fileSchema, ...reading });
  const findOnBranch = (key: string) => read(`/contents/${fileOf(key)}`).catch(ifMissing);
  const findAtTag = (key: string) => read(`/contents/${fileOf(key)}?ref=refs/${TAGS}${key}`).catch(ifMissing);
  const tagsBeginning = (prefix: string) =>
    gitData(repository, reading)
      .refsBeginning(TAGS + prefix)
      .catch((error): string[] | Promise<never> => (isEmpty(error) ? [] : Promise.reject(error)));
  const hasTag = async (key: string) => (await tagsBeginning(key)).includes(TAGS + key);

  async function makeFirstCommit(): Promise<void> {
    const body = { message: "Say what this repository holds", content: btoa(README) };
    const call = { path: `${path}/contents/README.md`, schema: z.unknown(), ...saving };
    await client.send("PUT", call, body).catch((error) => {
      // Another upload got there first.
      if (statusOf(error) !== 409 && statusOf(error) !== 422) throw error;
    });
  }

  async function deleteFromBranch(key: string): Promise<void> {
    const call = { path: `${path}/contents/${fileOf(key)}`, schema: z.unknown(), ...deleting };
    for (let attempt = 0; ; attempt++) {
      const file = await findOnBranch(key);
      try {
        if (file) await client.send("DELETE", call, { message: COMMIT_MESSAGES.remove, sha: file.sha });
        break;
      } catch (error) {
        // 409: another process committed at the same moment.
        const delayMs = RETRY_DELAYS_MS[attempt];
        if (statusOf(error) !== 409 || delayMs === undefined) throw error;
        await client.clock.sleep(delayMs * (0.5 + Math.random()));
      }
    }
    await forgetFile(gitData(repository, deleting), fileOf(key)).catch((error) => {
      if (!isEmpty(error)) throw error;
    });
  }

  return {
    // Not "github": the original's attachments of that name are links.
    connector: "github-repo",
    picturesOutlast:
      "GitHub keeps a deleted picture's data for a while, and so does any clone of the media repository.",

    async put(_branch, image, name) {
      if (!(await readAccess(repository)).isPrivate) {
        throw new MapleError("public_media_repository", {
          problem: `The screenshot was not saved: ${fullName} is public, so anybody could see it.`,
          fix: "Make that repository private, or name a private one in MAPLE_MEDIA_REPO.",
        });
      }
      const key = await fileKeyOf(name, image);
      const git = gitData(repository, saving);
      const content = encodeBase64(image.bytes.slice().buffer);
      const blob = await git.createBlob(content).catch(async (error) => {
        if (!isEmpty(error)) throw error;
        await makeFirstCommit();
        return git.createBlob(content);
      });
      const commit = await git.createCommit(COMMIT_MESSAGES.add, await git.createTree(fileOf(key), blob), []);
      await git.createRef(TAGS + key, commit).catch(async (error) => {
        // An import that is run again brings the same key.
        if (statusOf(error) !== 422 || !(await hasTag(key))) throw error;
      });
      return { connector: "github-repo", key, contentType: image.contentType };
    },

    async get({ key }) {
      if (!isImageKey(key)) return undefined;
      const file = originOf(key) ? await findAtTag(key) : ((await findOnBranch(key)) ?? (await findAtTag(key)));
      // A repository that the token cannot see gives the same 404, and needs another cure.
      if (!file) return readAccess(repository).then(() => undefined);
      // Past 1 MB a file comes without its content.
      const { content } = file.content ? file : await read(`/git/blobs/${file.sha}`);
      return asImage(decodeBase64(content ?? ""));
    },

    async remove(_branch, key) {
      if (!isImageKey(key)) return;
      await gitData(repository, deleting)
        .deleteRef(TAGS + key)
        .catch(async (error) => {
          // GitHub refuses alike a tag that is not there, and one that a rule protects.
          if (await hasTag(key)) throw error;
        });
      if (!originOf(key)) await inTurn(client.apiUrl + path, () => deleteFromBranch(key), MAX_TURN_WAIT_MS);
    },

    list: async (prefix) => (await tagsBeginning(prefix)).map((ref) => ({ key: ref.slice(TAGS.length) })),
  };
}
