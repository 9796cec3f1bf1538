import { decodeBase64, encodeBase64 } from "hono/utils/encode";
import * as z from "zod/mini";
import { ifMissing, statusOf } from "../../github/refusal.ts";
import { openRepository, type RepositoryOptions, readAccess } from "../../github/repository.ts";
import { inTurn, MAX_TURN_WAIT_MS } from "../../queue/in-turn.ts";
import { MapleError } from "../../review/error.ts";
import { asImage } from "../image.ts";
import { isImageKey, isKeyOfBranch, keyOf } from "../image-key.ts";
import type { MediaStore } from "../store.ts";

const fileSchema = z.object({ sha: z.string(), content: z.nullish(z.string()) });
const RETRY_DELAYS_MS = [200, 600, 1500];

/**
 * Keeps screenshots as files in a private repository of their own. The token should reach no other repository.
 *
 * @example githubMedia({ owner: "acme", repo: "shop-screenshots", token: process.env.MAPLE_MEDIA_TOKEN })
 */
export function githubMedia(options: RepositoryOptions): MediaStore {
  const repository = openRepository(options);
  const { client, path, fullName } = repository;
  const reading = { doing: `read a screenshot from ${fullName}`, needs: "Contents: Read", schema: fileSchema };
  // In 256 folders, since GitHub slows down on a folder with thousands of files.
  const fileOf = (key: string) => `${path}/contents/shots/${key.replace("shot-", "").slice(0, 2)}/${key}`;
  const find = (key: string) => client.send("GET", { path: fileOf(key), ...reading }).catch(ifMissing);

  /** Each change to a file is a commit, and GitHub answers 409 where another process commits at the same moment. */
  function commit(method: "PUT" | "DELETE", key: string, body: object): Promise<void> {
    const doing = `${method === "PUT" ? "save" : "delete"} the screenshot in ${fullName}`;
    const call = { path: fileOf(key), doing, needs: "Contents: Read and write", schema: z.unknown() };
    async function tryUntilDone(): Promise<void> {
      for (let attempt = 0; ; attempt++) {
        try {
          await client.send(method, call, body);
          return;
        } catch (error) {
          const delayMs = RETRY_DELAYS_MS[attempt];
          if (statusOf(error) !== 409 || delayMs === undefined) throw error;
          await client.clock.sleep(delayMs * (0.5 + Math.random()));
        }
      }
    }
    return inTurn(client.apiUrl + path, tryUntilDone, MAX_TURN_WAIT_MS);
  }

  return {
    // Not "github": the original's attachments of that name are links.
    connector: "github-repo",

    async put(branch, image) {
      if (!(await readAccess(repository)).isPrivate) {
        throw new MapleError("public_media_repository", {
          problem: `The screenshot was not saved: ${fullName} is public, so anybody could see it.`,
          fix: "Make that repository private, or name a private one in MAPLE_MEDIA_REPO.",
        });
      }
      const key = await keyOf(branch, image);
      const body = { message: "Add a screenshot", content: encodeBase64(image.bytes.slice().buffer) };
      await commit("PUT", key, body).catch(async (error) => {
        // The key comes from the content, so a file that is already there is this very image.
        if (statusOf(error) !== 422 || !(await find(key))) throw error;
      });
      return { connector: "github-repo", key, contentType: image.contentType };
    },

    async get({ key }) {
      if (!isImageKey(key)) return undefined;
      const file = await find(key);
      // A repository that the token cannot see gives the same 404, and needs another cure.
      if (!file) return readAccess(repository).then(() => undefined);
      // Past 1 MB a file comes without its content.
      const { content } = file.content
        ? file
        : await client.send("GET", { path: `${path}/git/blobs/${file.sha}`, ...reading });
      return asImage(decodeBase64(content ?? ""));
    },

    async remove(branch, key) {
      const file = (await isKeyOfBranch(key, branch)) && (await find(key));
      if (file) await commit("DELETE", key, { message: "Delete a screenshot", sha: file.sha });
    },
  };
}
