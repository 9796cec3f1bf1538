import { MapleError } from "../review/error.ts";
import { keepsSecrets } from "../review/hosts.ts";
import type { S3Options } from "../stores/s3/media.ts";
import { readTrustedAuthors } from "./deployment.ts";
import { readS3 } from "./media.ts";
import { type MailSettings, type NoticeSettings, readMailSettings, readNoticeSettings } from "./notices.ts";
import { requiresApproval } from "./settings.ts";
import { chooseStore } from "./store.ts";
import { type Env, missingVariable, urlVariable, variable } from "./variables.ts";

export interface ServeSettings {
  /** Where reviewers and agents reach the server. Without it, only loopback does. */
  publicOrigin: string | undefined;
  databaseUrl: string | undefined;
  /** Set where comments are kept on pull requests. */
  ledger: { token: string; repository: string | undefined } | undefined;
  bucket: S3Options | undefined;
  githubApi: string | undefined;
  /** Reads pull requests where there is no gate App. */
  githubToken: string | undefined;
  /** The App that members sign in with. */
  clientId: string | undefined;
  trustedAuthors: string[];
  gate: { appId: string; privateKey: string; webhookSecret: string } | undefined;
  requireApproval: boolean;
  notices: NoticeSettings;
  /** Set where reviewers can ask for email. */
  mail: MailSettings | undefined;
}

function required(env: Env, name: string, fix: string): string {
  const value = variable(env, name);
  if (value) return value;
  throw missingVariable(name, { needer: "maple serve", fix });
}

function readPublicOrigin(env: Env): string | undefined {
  const value = urlVariable(env, "MAPLE_URL");
  if (!value) return undefined;
  const url = new URL(value);
  if (keepsSecrets(url) && ["/", "/api/maple"].includes(url.pathname) && !value.includes("{")) return url.origin;
  throw new MapleError("bad_url", {
    problem: "MAPLE_URL must be the team server's own https address, on a host that it has to itself.",
    fix: "Write it like https://maple.example.com/api/maple, or unset it to serve this machine alone.",
  });
}

function readDatabaseUrl(env: Env): string | undefined {
  const value = variable(env, "DATABASE_URL");
  if (!value || /^postgres(ql)?:\/\//.test(value)) return value;
  throw new MapleError("bad_database_url", {
    problem: "DATABASE_URL is not a PostgreSQL address.",
    fix: "Write it like postgres://user:password@host/database, or set MAPLE_STORE=file to ignore it.",
  });
}

function readGate(env: Env): ServeSettings["gate"] {
  const names = ["MAPLE_GATE_APP_ID", "MAPLE_GATE_PRIVATE_KEY", "MAPLE_GATE_WEBHOOK_SECRET"] as const;
  if (!names.some((name) => variable(env, name))) return undefined;
  const fix = `To publish the gate, set all of ${names.join(", ")}; otherwise none.`;
  const [appId = "", privateKey = "", webhookSecret = ""] = names.map((name) => required(env, name, fix));
  return { appId, privateKey, webhookSecret };
}

export function readServeSettings(env: Env): ServeSettings {
  const store = chooseStore(env);
  const isNamed = variable(env, "MAPLE_STORE") !== undefined;
  const databaseUrl = store === "file" ? undefined : readDatabaseUrl(env);
  // A database holds the comments too, unless GitHub is asked for by name. A shell that says "server" to its agent
  // means this server, so that asks for nothing.
  const onGitHub = store === "github" && (isNamed || !databaseUrl);
  const owner = variable(env, "MAPLE_GITHUB_OWNER");
  const repo = variable(env, "MAPLE_GITHUB_REPO");
  const tokenFix = "Set it to a token that can write the projects' pull requests, or set MAPLE_STORE=file.";
  return {
    publicOrigin: readPublicOrigin(env),
    databaseUrl,
    ledger: onGitHub
      ? { token: required(env, "GITHUB_TOKEN", tokenFix), repository: owner && repo ? `${owner}/${repo}` : undefined }
      : undefined,
    bucket: readS3(env),
    githubApi: urlVariable(env, "MAPLE_GITHUB_API"),
    githubToken: variable(env, "GITHUB_TOKEN"),
    clientId: variable(env, "MAPLE_GITHUB_CLIENT_ID"),
    trustedAuthors: readTrustedAuthors(env),
    gate: readGate(env),
    requireApproval: requiresApproval(env),
    notices: readNoticeSettings(env),
    mail: readMailSettings(env),
  };
}

/** `--listen [HOST:]PORT` */
export function parseListen(text: string): { host: string; port: number } {
  const [, bracketed, named, port] = /^(?:\[([\da-f:.]+)\]:|([\w.-]+):)?(\d{1,5})$/i.exec(text) ?? [];
  if (port && Number(port) <= 65_535) return { host: bracketed ?? named ?? "127.0.0.1", port: Number(port) };
  throw new MapleError("bad_listen", {
    problem: `--listen is ${JSON.stringify(text)}, which is not a port or a host and port.`,
    fix: "Write it like 6275, 0.0.0.0:6275 or [::]:6275.",
  });
}
