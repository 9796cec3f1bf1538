import type { Context } from "hono";
import { generateCookie, getCookie } from "hono/cookie";
import { EncryptJWT, jwtDecrypt } from "jose";
import type * as z from "zod/mini";
import { MapleError } from "../../review/error.ts";
import { isLoopbackHost } from "../../review/hosts.ts";

export interface SealedCookie<Value> {
  /** Undefined if it is missing, expired, altered or sealed with another secret. */
  read(c: Context): Promise<Value | undefined>;
  write(c: Context, value: Value, maxAgeSeconds: number): Promise<void>;
  clear(c: Context): void;
}

const MIN_SECRET_CHARS = 16;

/** A cookie that the page's scripts cannot read, and that only this route can decrypt. */
export function sealedCookie<Value extends Record<string, unknown>>(
  name: string,
  schema: z.ZodMiniType<Value>,
  { secret, path }: { secret: string; path: string },
): SealedCookie<Value> {
  if (!(secret?.length >= MIN_SECRET_CHARS)) {
    throw new MapleError("weak_secret", {
      problem: `MAPLE_SESSION_SECRET has fewer than ${MIN_SECRET_CHARS} characters, so it could be guessed.`,
      fix: "Set it to the output of `openssl rand -hex 32`.",
    });
  }
  // The key includes the cookie's name, so one cookie cannot be passed off as another.
  const key = async () =>
    new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`${name} ${secret}`)));

  function set(c: Context, text: string, maxAge: number): void {
    // Behind a proxy that ends TLS the request looks like plain http, so only loopback goes without Secure.
    const { protocol, hostname } = new URL(c.req.url);
    const secure = protocol === "https:" || !isLoopbackHost(hostname);
    // On c.res, so that it is sent with an error too: a refresh token works once, and the new one must not be lost.
    c.res.headers.append(
      "set-cookie",
      generateCookie(name, text, { path, maxAge, secure, httpOnly: true, sameSite: "Lax" }),
    );
  }

  return {
    async read(c) {
      const text = getCookie(c, name);
      const opened = text ? await jwtDecrypt(text, await key()).catch(() => undefined) : undefined;
      return schema.safeParse(opened?.payload).data;
    },
    async write(c, value, maxAgeSeconds) {
      const jwt = new EncryptJWT(value).setProtectedHeader({ alg: "dir", enc: "A256GCM" });
      set(c, await jwt.setExpirationTime(`${maxAgeSeconds}s`).encrypt(await key()), maxAgeSeconds);
    },
    clear: (c) => set(c, "", 0),
  };
}
