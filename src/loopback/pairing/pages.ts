import { createHash } from "node:crypto";
import { html, raw } from "hono/html";
import { MAX_NAME_CHARS } from "../../review/guest-name.ts";

// Below 16px, Safari on a phone zooms in on a field.
const STYLE = `
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
  main { max-width: 24rem; margin: 12vh auto 0; padding: 0 1rem; overflow-wrap: anywhere }
  h1 { font-size: 1.4rem; line-height: 1.3 }
  label { font-weight: 600 }
  input, button { box-sizing: border-box; width: 100%; min-height: 3rem; border-radius: 0.5rem; font: inherit }
  input { margin: 0.25rem 0 1rem; padding: 0 0.75rem; border: 1px solid GrayText }
  button { border: 0; background: #c2410c; color: white; font-weight: 600; cursor: pointer }`;

const STYLE_HASH = createHash("sha256").update(STYLE).digest("base64");

export const PAIRING_HEADERS = {
  "content-security-policy": `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; base-uri 'none'; frame-ancestors 'none'`,
  "cache-control": "no-store",
  // Under `no-referrer`, the form would be sent with `Origin: null`.
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "x-robots-tag": "noindex",
};

function page(title: string, content: ReturnType<typeof html>) {
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Maple</title>
<style>${raw(STYLE)}</style>
<main><h1>${title}</h1>${content}</main>
</html>`;
}

export function namePage(name: string, problem?: string) {
  return page(
    "Comment on this app",
    html`<p>Your name is shown beside your comments, to everybody who reads this review.</p>
<form method="post">
  <label for="name">Your name</label>
  <input id="name" name="name" value="${name}" maxlength="${MAX_NAME_CHARS}" autocomplete="name" required autofocus>
  ${problem && html`<p role="alert">${problem}</p>`}
  <button>Continue</button>
</form>`,
  );
}

export function noLinkPage() {
  return page(
    "This browser needs a new pairing link",
    html`<p>The link has expired or was ended, only a part of it was copied, or this browser blocks cookies.</p>
<p>The terminal that runs the dev server shows a link and a QR code. <code>maple pair</code> prints a new one.
Comments and drafts that you already wrote are kept.</p>`,
  );
}

export function otherOriginPage() {
  return page(
    "This browser was not paired",
    html`<p>The form seems to come from another website. If a proxy stands in front of the dev server, have it pass the
<code>Host</code> header on, or set <code>X-Forwarded-Host</code>.</p>`,
  );
}
