import { decodeBase64 } from "hono/utils/encode";
import { SignJWT } from "jose";
import * as z from "zod/mini";
import { MapleError } from "../review/error.ts";
import { type ClientOptions, type GitHubClient, githubClient } from "./client.ts";

export interface GitHubAppOptions extends Pick<ClientOptions, "apiUrl" | "fetch" | "clock"> {
  appId: string | number;
  /** The PEM file's text, as GitHub gives it or in PKCS #8. */
  privateKey: string;
}

const DER_SEQUENCE = 0x30;
const DER_OCTET_STRING = 0x04;
/** Says that the length follows in two bytes, which holds any RSA key. */
const DER_TWO_BYTE_LENGTH = 0x82;
const PKCS8_VERSION_0 = [0x02, 0x01, 0x00];
/** The algorithm rsaEncryption (1.2.840.113549.1.1.1), with no parameters. */
const PKCS8_RSA = [0x30, 0x0d, 0x06, 0x09, 0x2a, 0x86, 0x48, 0x86, 0xf7, 0x0d, 0x01, 0x01, 0x01, 0x05, 0x00];

function derValue(tag: number, content: number[]): number[] {
  return [tag, DER_TWO_BYTE_LENGTH, Math.floor(content.length / 256), content.length % 256, ...content];
}

/** GitHub hands out PKCS #1, and Web Crypto takes that only inside PKCS #8. */
function wrapInPkcs8(pkcs1: number[]): number[] {
  return derValue(DER_SEQUENCE, [...PKCS8_VERSION_0, ...PKCS8_RSA, ...derValue(DER_OCTET_STRING, pkcs1)]);
}

async function importKey(pem: string): Promise<CryptoKey> {
  // Hosts' settings pages turn a key's line breaks into spaces, or into a backslash and an n.
  const [, pkcs1, base64 = ""] = /-----BEGIN (RSA )?PRIVATE KEY-----([^-]+)-----END/.exec(pem) ?? [];
  try {
    const bytes = [...decodeBase64(base64.replace(/\\[rn]|\s/g, ""))];
    const pkcs8 = Uint8Array.from(pkcs1 ? wrapInPkcs8(bytes) : bytes);
    return await crypto.subtle.importKey("pkcs8", pkcs8, { name: "RSASSA-PKCS1-v1_5", hash: "SHA-256" }, false, [
      "sign",
    ]);
  } catch {
    throw new MapleError("bad_private_key", {
      problem: "The GitHub App's private key is not an RSA key in PEM format.",
      fix: "Give the whole text of the .pem file from the App's settings, with its BEGIN and END lines.",
    });
  }
}

/** A client that calls as the App itself, which only the `/app` and installation endpoints accept. */
function appClient({ appId, privateKey, ...options }: GitHubAppOptions): GitHubClient {
  const client = githubClient({
    ...options,
    credential: {
      name: `the key of App ${appId}`,
      renew: "Check that the App's id and private key belong together, and that this machine's clock is right.",
      grant: () => "Install the App on the repository, and check the installation's id.",
    },
    async token(): Promise<string> {
      const now = Math.floor(client.clock.now() / 1000);
      // A minute's allowance at each end, for a clock that differs from GitHub's.
      const claims = { iss: String(appId), iat: now - 60, exp: now + 540 };
      return new SignJWT(claims).setProtectedHeader({ alg: "RS256", typ: "JWT" }).sign(await importKey(privateKey));
    },
  });
  return client;
}

const tokenSchema = z.object({ token: z.string(), expires_at: z.string() });
const RENEW_EARLY_MS = 300_000;

const installationSchema = z.object({ id: z.number() });

/** The id of the App's installation that covers a repository. */
export async function findInstallation(options: GitHubAppOptions, owner: string, repo: string): Promise<number> {
  const purpose = { doing: `find App ${options.appId} on ${owner}/${repo}`, needs: "Metadata: Read" };
  const path = `/repos/${owner}/${repo}/installation`;
  return (await appClient(options).send("GET", { path, schema: installationSchema, ...purpose })).id;
}

/** What `githubClient` and `openRepository` need to call as an App's installation. Its token is renewed as needed. */
export function asInstallation(options: GitHubAppOptions & { installationId: string | number }): ClientOptions {
  const { appId, installationId, apiUrl, fetch, clock } = options;
  const app = appClient(options);
  let current: z.infer<typeof tokenSchema> | undefined;
  return {
    apiUrl,
    fetch,
    clock,
    credential: {
      name: `the token of App ${appId}`,
      renew: "Check that the App is still installed on the repository.",
      grant: (permission) => `Give App ${appId} the permission '${permission}', and accept that on its installation.`,
    },
    async token() {
      if (!current || Date.parse(current.expires_at) - app.clock.now() < RENEW_EARLY_MS) {
        const path = `/app/installations/${encodeURIComponent(installationId)}/access_tokens`;
        const purpose = { doing: `sign in as App ${appId}`, needs: "Metadata: Read" };
        current = await app.send("POST", { path, schema: tokenSchema, ...purpose });
      }
      return current.token;
    },
  };
}
