import { AwsClient } from "aws4fetch";
import { assertSafeForSecrets } from "../../github/address.ts";
import { MapleError } from "../../review/error.ts";
import { asImage } from "../image.ts";
import { isImageKey, keyOf } from "../image-key.ts";
import type { Image, MediaStore } from "../store.ts";

export interface S3Options {
  /** The bucket's address, with any prefix for keys: `https://shots.s3.eu-west-1.amazonaws.com/maple`. */
  url: string;
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string | undefined;
  /** By default the one in the address, else us-east-1. */
  region?: string | undefined;
}

export interface Bucket extends MediaStore {
  /** Keeps an image under the key that it already has in another store. */
  putAs(key: string, image: Image): Promise<void>;
}

const TIMEOUT_MS = 30_000;

function cureFor(status: number, code: string, action: string): string {
  if (code === "NoSuchBucket") return "Create the bucket, or correct MAPLE_S3_URL.";
  if (status === 401 || status === 403) {
    return `Check AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_REGION, and that the key is allowed ${action}.`;
  }
  if (status >= 300 && status < 500 && status !== 429)
    return "Check MAPLE_S3_URL and AWS_REGION against the bucket's own.";
  return "Try again in a moment. If it lasts, check the network and MAPLE_S3_URL.";
}

async function failure(doing: string, action: string, response: Response | undefined): Promise<MapleError> {
  const status = response?.status ?? 0;
  // Only the code: the rest of S3's message repeats the key's id and the session token.
  const code = /<Code>(\w{1,60})<\/Code>/.exec((await response?.text().catch(() => "")) ?? "")?.[1] ?? "";
  return new MapleError("s3_failed", {
    kind: "unavailable",
    problem: `Maple could not ${doing}: the bucket ${status ? `answered ${status} ${code}`.trim() : "did not answer"}.`,
    fix: cureFor(status, code, action),
  });
}

export function openBucket({ url, ...credentials }: S3Options): Bucket {
  assertSafeForSecrets(url, "MAPLE_S3_URL");
  const aws = new AwsClient({ ...credentials, service: "s3", retries: 2 });
  const send = (key: string, init: RequestInit) =>
    aws
      .fetch(`${url.replace(/\/$/, "")}/${encodeURIComponent(key)}`, {
        ...init,
        redirect: "manual",
        signal: AbortSignal.timeout(TIMEOUT_MS),
      })
      .catch(() => undefined);

  async function putAs(key: string, { bytes, contentType }: Image): Promise<void> {
    const response = await send(key, { method: "PUT", body: bytes, headers: { "content-type": contentType } });
    if (!response?.ok) throw await failure("save the screenshot", "s3:PutObject", response);
    await response.body?.cancel();
  }

  return {
    connector: "s3",
    putAs,
    async put(_branch, image) {
      const key = await keyOf(image);
      await putAs(key, image);
      return { connector: "s3", key, contentType: image.contentType };
    },
    async get(key) {
      if (!isImageKey(key)) return undefined;
      const response = await send(key, { method: "GET" });
      if (response?.ok) return asImage(new Uint8Array(await response.arrayBuffer()));
      const error = await failure("read the screenshot", "s3:GetObject", response);
      if (response?.status === 404 && !error.problem.includes("NoSuchBucket")) return undefined;
      throw error;
    },
  };
}

/**
 * Keeps screenshots in a bucket of S3, or of a service like it such as R2.
 *
 * @example s3Media({ url: "https://shots.s3.eu-west-1.amazonaws.com/maple", accessKeyId, secretAccessKey })
 */
export function s3Media(options: S3Options): MediaStore {
  return openBucket(options);
}
