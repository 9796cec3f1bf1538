import { tokenCalled } from "../github/index.ts";
import { MapleError } from "../review/error.ts";
import { githubMedia } from "../stores/github/media.ts";
import { type S3Options, s3Media } from "../stores/s3/media.ts";
import type { MediaStore } from "../stores/store.ts";
import { type Env, urlVariable, variable } from "./variables.ts";

/** A variable that another, which is set, cannot do without. */
export function neededBy(env: Env, other: string, name: string): string {
  const value = variable(env, name);
  if (value) return value;
  throw new MapleError("missing_variable", {
    problem: `${name} is not set, and ${other} needs it.`,
    fix: `Set ${name}, or unset ${other}.`,
  });
}

export function readS3(env: Env): S3Options | undefined {
  const url = urlVariable(env, "MAPLE_S3_URL");
  if (!url) return undefined;
  return {
    url,
    accessKeyId: neededBy(env, "MAPLE_S3_URL", "AWS_ACCESS_KEY_ID"),
    secretAccessKey: neededBy(env, "MAPLE_S3_URL", "AWS_SECRET_ACCESS_KEY"),
    sessionToken: variable(env, "AWS_SESSION_TOKEN"),
    region: variable(env, "AWS_REGION") ?? variable(env, "AWS_DEFAULT_REGION"),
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
