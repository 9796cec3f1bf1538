import { MapleError } from "../../review/error.ts";

/** S3's answer to a request that failed. The status is 0 where there was none. */
export interface S3Refusal {
  status: number;
  code: string;
}

export async function refusalOf(response: Response | undefined): Promise<S3Refusal> {
  const xml = (await response?.text().catch(() => "")) ?? "";
  // Only the code: the rest of S3's message repeats the key's id and the session token.
  return { status: response?.status ?? 0, code: /<Code>(\w{1,60})<\/Code>/.exec(xml)?.[1] ?? "" };
}

function cureFor({ status, code }: S3Refusal, action: string): string {
  if (code === "NoSuchBucket") return "Create the bucket, or correct MAPLE_S3_URL.";
  if (status === 401 || status === 403) {
    return [
      `Check MAPLE_S3_ACCESS_KEY_ID, MAPLE_S3_SECRET_ACCESS_KEY and MAPLE_S3_REGION, and that the key is allowed ${action}.`,
      "Without them Maple uses AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, which may be the host's own.",
    ].join(" ");
  }
  if (status >= 300 && status < 500 && status !== 429) {
    return "Check MAPLE_S3_URL and MAPLE_S3_REGION against the bucket's own.";
  }
  return "Try again in a moment. If it lasts, check the network and MAPLE_S3_URL.";
}

export function failure(doing: string, action: string, refusal: S3Refusal): MapleError {
  const answer = refusal.status ? `answered ${refusal.status} ${refusal.code}`.trim() : "did not answer";
  return new MapleError("s3_failed", {
    kind: "unavailable",
    problem: `Maple could not ${doing}: the bucket ${answer}.`,
    fix: cureFor(refusal, action),
  });
}

export function staysInHistory(refusal: S3Refusal): MapleError {
  const needs = "s3:ListBucketVersions and s3:DeleteObjectVersion";
  const { problem, fix } = failure("delete the screenshot's old versions", needs, refusal);
  return new MapleError("picture_in_history", { problem, fix: `${fix} Delete those versions by hand.` });
}
