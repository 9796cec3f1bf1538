import { expect, it } from "vitest";
import { readS3 } from "./media.ts";

const URL = "https://shots.s3.eu-west-1.amazonaws.com/maple";
const HOSTS_OWN = { AWS_REGION: "us-east-2", AWS_SESSION_TOKEN: "host-token" };
const awsKey = (id) => ({ AWS_ACCESS_KEY_ID: id, AWS_SECRET_ACCESS_KEY: "aws-secret" });
const OWN_KEY = { MAPLE_S3_ACCESS_KEY_ID: "own-id", MAPLE_S3_SECRET_ACCESS_KEY: "own-secret" };

it("takes nothing from a host's AWS variables once the key has Maple's names", () => {
  const env = { MAPLE_S3_URL: "https://minio.example.test/shots", ...HOSTS_OWN, ...awsKey("ASIAHOST"), ...OWN_KEY };
  const key = { url: env.MAPLE_S3_URL, accessKeyId: "own-id", secretAccessKey: "own-secret" };
  expect(readS3(env)).toEqual(key);
  expect(readS3({ ...env, MAPLE_S3_REGION: "home", MAPLE_S3_SESSION_TOKEN: "own-token" })).toEqual({
    ...key,
    region: "home",
    sessionToken: "own-token",
  });
  expect(() => readS3({ ...env, MAPLE_S3_SECRET_ACCESS_KEY: "" })).toThrow("MAPLE_S3_SECRET_ACCESS_KEY is not set");
});

it("pairs a key under AWS's names only with a region and a session token that can be its own", () => {
  expect(readS3({ MAPLE_S3_URL: URL, ...HOSTS_OWN, ...awsKey("AKIAUSER") })).toEqual({
    url: URL,
    accessKeyId: "AKIAUSER",
    secretAccessKey: "aws-secret",
  });
  expect(readS3({ MAPLE_S3_URL: "https://shots.s3.amazonaws.com", ...HOSTS_OWN, ...awsKey("ASIAROLE") })).toMatchObject(
    {
      region: "us-east-2",
      sessionToken: "host-token",
    },
  );
});
