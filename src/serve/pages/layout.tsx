/** @jsxImportSource hono/jsx */
import { createHash } from "node:crypto";
import { raw } from "hono/html";
import type { PropsWithChildren } from "hono/jsx";
import type { Author } from "../../review/comment.ts";
import { noticeStyles } from "../notices/styles.ts";
import { deviceScript } from "./device-script.ts";
import { formScript } from "./form-script.ts";
import { inboxScript } from "./inbox/script.tsx";
import { manageStyles } from "./manage/styles.ts";
import { stayScript } from "./stay-script.ts";
import { baseStyles } from "./styles/base.ts";
import { commentStyles } from "./styles/comment.ts";
import { inboxStyles } from "./styles/inbox.ts";

const styles = baseStyles + inboxStyles + commentStyles + manageStyles + noticeStyles;
const scripts = [deviceScript, formScript, inboxScript, stayScript];

const hashOf = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

export const PAGE_HEADERS = {
  // No form-action: it would also stop the redirect from an invitation to its preview.
  "content-security-policy": `default-src 'none'; style-src ${hashOf(styles)}; script-src ${scripts.map(hashOf).join(" ")}; img-src 'self' data:; connect-src 'self'; base-uri 'none'; frame-ancestors 'none'`,
  "cache-control": "no-store",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "x-robots-tag": "noindex",
  "cross-origin-resource-policy": "same-origin",
};

/** A speech bubble with one pointed corner, as a comment's pin has. */
const MARK = "M12 2a10 10 0 0 1 0 20H2V12A10 10 0 0 1 12 2Zm0 6.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7Z";
const ICON = `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path fill="#d2491f" d="${MARK}"/></svg>`)}`;

function Brand() {
  return (
    <a class="brand" href="/">
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={MARK} />
      </svg>
      Maple
    </a>
  );
}

function Document({ title, children }: PropsWithChildren<{ title: string }>) {
  return (
    <>
      {raw("<!doctype html>")}
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <title>{title} · Maple</title>
          <link rel="icon" href={ICON} />
          <style>{raw(styles)}</style>
          <script>{raw(formScript)}</script>
        </head>
        <body>{children}</body>
      </html>
    </>
  );
}

/** One card in the middle of the page, for the steps of getting in. */
export function CardPage({ title, children }: PropsWithChildren<{ title: string }>) {
  return (
    <Document title={title}>
      <main class="narrow stack">
        <Brand />
        <div class="card stack">
          <h1>{title}</h1>
          {children}
        </div>
      </main>
    </Document>
  );
}

function SignOut() {
  return (
    <form method="post" action="/sign-out">
      <button class="button" type="submit">
        Sign out
      </button>
    </form>
  );
}

type PageProps = PropsWithChildren<{ title: string; viewer: { user: Author; isOwner: boolean } }>;

/** The frame of every page for somebody who is signed in. */
export function InboxPage({ title, viewer: { user, isOwner }, children }: PageProps) {
  return (
    <Document title={title}>
      <header class="bar">
        <div>
          <Brand />
          {isOwner && <a href="/projects">Projects</a>}
          <span class="viewer muted small">
            <bdi class="clipped" title={user.name}>
              {user.name}
            </bdi>
            {user.provenance === "guest" && <span>(guest)</span>}
          </span>
          <SignOut />
        </div>
      </header>
      <main class="wide stack">{children}</main>
    </Document>
  );
}
