import { AwsClient } from "aws4fetch";
import { assertSafeForSecrets } from "../../review/hosts.ts";
import { asImage } from "../image.ts";
import { fileKeyOf, isImageKey } from "../image-key.ts";
import type { MediaStore } from "../store.ts";
import { lister } from "./list.ts";
import { failure, refusalOf, staysInHistory } from "./refusal.ts";

export interface S3Options {
  /** The bucket's address, with any prefix for keys: `https://shots.s3.eu-west-1.amazonaws.com/maple`. */
  url: string;
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string | undefined;
  /** By default the one in the address, else us-east-1. */
  region?: string | undefined;
}

const TIMEOUT_MS = 30_000;

function openBucket({ url, ...credentials }: S3Options) {
  assertSafeForSecrets(url, "MAPLE_S3_URL");
  const aws = new AwsClient({ ...credentials, service: "s3", retries: 2 });
  const request = (address: string, init: RequestInit) =>
    aws.fetch(address, { ...init, redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => undefined);
  const base = url.replace(/\/$/, "");
  const send = (key: string, init: RequestInit, query = "") =>
    request(`${base}/${encodeURIComponent(key)}${query}`, init);
  const list = lister(base, (address) => request(address, { method: "GET" }));

  async function pictures(prefix: string) {
    const objects = await list("objects", prefix);
    if (!Array.isArray(objects)) throw failure("list the screenshots", "s3:ListBucket", objects);
    return objects.filter(({ key }) => isImageKey(key));
  }
  return { send, list, pictures };
}

export async function pictureBytesInBucket(options: S3Options): Promise<number> {
  return (await openBucket(options).pictures("shot-")).reduce((total, { bytes }) => total + bytes, 0);
}

/**
 * Keeps screenshots in a bucket of S3, or of a service like it such as R2.
 *
 * @example s3Media({ url: "https://shots.s3.eu-west-1.amazonaws.com/maple", accessKeyId, secretAccessKey })
 */
export function s3Media(options: S3Options): MediaStore {
  const { send, list, pictures } = openBucket(options);

  /** In a versioned bucket a deletion only hides the object. */
  async function removeVersions(key: string): Promise<void> {
    const versions = await list("versions", key);
    if (!Array.isArray(versions)) throw staysInHistory(versions);
    // The markers last, or the picture would show again if a version cannot be deleted.
    const own = versions.filter((entry) => entry.key === key).sort((a, b) => Number(a.isMarker) - Number(b.isMarker));
    for (const { versionId = "null" } of own) {
      const response = await send(key, { method: "DELETE" }, `?versionId=${encodeURIComponent(versionId)}`);
      if (!response?.ok) throw staysInHistory(await refusalOf(response));
      await response.body?.cancel();
    }
  }

  return {
    connector: "s3",

    async put(_branch, image, name) {
      const { bytes, contentType } = image;
      const key = await fileKeyOf(name, image);
      const response = await send(key, { method: "PUT", body: bytes, headers: { "content-type": contentType } });
      if (!response?.ok) throw failure("save the screenshot", "s3:PutObject", await refusalOf(response));
      await response.body?.cancel();
      return { connector: "s3", key, contentType };
    },

    async get({ key }) {
      if (!isImageKey(key)) return undefined;
      const response = await send(key, { method: "GET" });
      if (response?.ok) return asImage(new Uint8Array(await response.arrayBuffer()));
      const refusal = await refusalOf(response);
      if (refusal.status === 404 && refusal.code !== "NoSuchBucket") return undefined;
      throw failure("read the screenshot", "s3:GetObject", refusal);
    },

    async remove(_branch, key) {
      if (!isImageKey(key)) return;
      const response = await send(key, { method: "DELETE" });
      if (!response?.ok) throw failure("delete the screenshot", "s3:DeleteObject", await refusalOf(response));
      await response.body?.cancel();
      if (response.headers.get("x-amz-delete-marker") === "true") await removeVersions(key);
    },

    list: async (prefix) => (await pictures(prefix)).map(({ key }) => ({ key })),
  };
}
