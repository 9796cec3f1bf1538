import { tokenCalled } from "../github/index.ts";
import { MapleError } from "../review/error.ts";
import { githubMedia } from "../stores/github/media.ts";
import { type S3Options, s3Media } from "../stores/s3/media.ts";
import type { MediaStore } from "../stores/store.ts";
import { type Env, firstVariable, urlVariable, variable } from "./variables.ts";

/** A variable that another, which is set, cannot do without. */
export function neededBy(env: Env, other: string, name: string): string {
  const value = variable(env, name);
  if (value) return value;
  throw new MapleError("missing_variable", {
    problem: `${name} is not set, and ${other} needs it.`,
    fix: `Set ${name}, or unset ${other}.`,
  });
}

/** As in shots.s3.eu-west-1.amazonaws.com. The signer reads the region from such a host by itself. */
const HOST_WITH_REGION = /[.-][a-z]{2}(-[a-z]+)+-\d+\.amazonaws\.com(\.cn)?$/;
/** How the id of an IAM user's lasting key begins. Such a key never has a session token. */
const LASTING_KEY_PREFIX = "AKIA";

/** A host that runs on AWS sets AWS_REGION and AWS_SESSION_TOKEN for itself, so they count only where they can fit. */
function fromAwsNames(env: Env, url: string): S3Options {
  const accessKeyId = neededBy(env, "MAPLE_S3_URL", "AWS_ACCESS_KEY_ID");
  const addressHasRegion = HOST_WITH_REGION.test(new URL(url).hostname);
  return {
    url,
    accessKeyId,
    secretAccessKey: neededBy(env, "MAPLE_S3_URL", "AWS_SECRET_ACCESS_KEY"),
    sessionToken: accessKeyId.startsWith(LASTING_KEY_PREFIX) ? undefined : variable(env, "AWS_SESSION_TOKEN"),
    region: addressHasRegion ? undefined : firstVariable(env, "AWS_REGION", "AWS_DEFAULT_REGION"),
  };
}

function fromOwnNames(env: Env, url: string): S3Options {
  return {
    url,
    accessKeyId: neededBy(env, "MAPLE_S3_URL", "MAPLE_S3_ACCESS_KEY_ID"),
    secretAccessKey: neededBy(env, "MAPLE_S3_URL", "MAPLE_S3_SECRET_ACCESS_KEY"),
  };
}

/** With a key under Maple's own names, no AWS_ variable is read, since those may all be the host's. */
export function readS3(env: Env): S3Options | undefined {
  const url = urlVariable(env, "MAPLE_S3_URL");
  if (!url) return undefined;
  const hasOwnKey = firstVariable(env, "MAPLE_S3_ACCESS_KEY_ID", "MAPLE_S3_SECRET_ACCESS_KEY");
  const options = !hasOwnKey && variable(env, "AWS_ACCESS_KEY_ID") ? fromAwsNames(env, url) : fromOwnNames(env, url);
  return {
    ...options,
    sessionToken: variable(env, "MAPLE_S3_SESSION_TOKEN") ?? options.sessionToken,
    region: variable(env, "MAPLE_S3_REGION") ?? options.region,
  };
}

export function bucketFromEnv(env: Env): MediaStore | undefined {
  const options = readS3(env);
  return options && s3Media(options);
}

/** On a developer's machine, `ownToken` stands in for MAPLE_MEDIA_TOKEN. */
export function mediaRepositoryFromEnv(env: Env, ownToken?: string): MediaStore | undefined {
  const name = variable(env, "MAPLE_MEDIA_REPO");
  if (!name) return undefined;
  const [, owner, repo] = /^([\w.-]+)\/([\w.-]+)$/.exec(name) ?? [];
  if (!owner || !repo) {
    throw new MapleError("bad_repository", {
      problem: `MAPLE_MEDIA_REPO is ${JSON.stringify(name)}, which is not a repository's name.`,
      fix: "Give it as owner/name, such as acme/shop-screenshots.",
    });
  }
  const borrowed = variable(env, "MAPLE_MEDIA_TOKEN") ? undefined : ownToken;
  return githubMedia({
    owner,
    repo,
    apiUrl: urlVariable(env, "MAPLE_GITHUB_API"),
    token: borrowed ?? neededBy(env, "MAPLE_MEDIA_REPO", "MAPLE_MEDIA_TOKEN"),
    credential: tokenCalled(borrowed ? "GITHUB_TOKEN" : "MAPLE_MEDIA_TOKEN"),
  });
}
