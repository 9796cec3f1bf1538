import { AwsClient } from "aws4fetch";
import { MapleError } from "../../review/error.ts";
import { assertSafeForSecrets } from "../../review/hosts.ts";
import { asImage } from "../image.ts";
import { isImageKey, isKeyOfBranch, keyOf } from "../image-key.ts";
import type { MediaStore } from "../store.ts";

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

/** S3's answer to a request that failed. The status is 0 where there was none. */
interface S3Refusal {
  status: number;
  code: string;
}

async function refusalOf(response: Response | undefined): Promise<S3Refusal> {
  const xml = (await response?.text().catch(() => "")) ?? "";
  // Only the code: the rest of S3's message repeats the key's id and the session token.
  return { status: response?.status ?? 0, code: /<Code>(\w{1,60})<\/Code>/.exec(xml)?.[1] ?? "" };
}

function cureFor({ status, code }: S3Refusal, action: string): string {
  if (code === "NoSuchBucket") return "Create the bucket, or correct MAPLE_S3_URL.";
  if (status === 401 || status === 403) {
    return `Check AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_REGION, and that the key is allowed ${action}.`;
  }
  if (status >= 300 && status < 500 && status !== 429) {
    return "Check MAPLE_S3_URL and AWS_REGION against the bucket's own.";
  }
  return "Try again in a moment. If it lasts, check the network and MAPLE_S3_URL.";
}

function failure(doing: string, action: string, refusal: S3Refusal): MapleError {
  const answer = refusal.status ? `answered ${refusal.status} ${refusal.code}`.trim() : "did not answer";
  return new MapleError("s3_failed", {
    kind: "unavailable",
    problem: `Maple could not ${doing}: the bucket ${answer}.`,
    fix: cureFor(refusal, action),
  });
}

/**
 * Keeps screenshots in a bucket of S3, or of a service like it such as R2.
 *
 * @example s3Media({ url: "https://shots.s3.eu-west-1.amazonaws.com/maple", accessKeyId, secretAccessKey })
 */
export function s3Media({ url, ...credentials }: S3Options): MediaStore {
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

  return {
    connector: "s3",

    async put(branch, image) {
      const { bytes, contentType } = image;
      const key = await keyOf(branch, image);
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

    async remove(branch, key) {
      if (!(await isKeyOfBranch(key, branch))) return;
      const response = await send(key, { method: "DELETE" });
      if (!response?.ok) throw failure("delete the screenshot", "s3:DeleteObject", await refusalOf(response));
      await response.body?.cancel();
    },
  };
}
