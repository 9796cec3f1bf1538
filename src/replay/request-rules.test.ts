import { describe, expect, it } from "vitest";
import { replayReads } from "../config/replay-reads.ts";
import { labelReadsAsAction } from "../review/action-words.ts";
import { createRequestRules } from "./request-rules.ts";
import { frameOnlyListens } from "./socket-frames.ts";

const lines = (text: string) => text.trim().split(/\s*\n\s*/);
const words = (text: string) => text.trim().split(/\s+/);

/** The ruling on a request that is written as its method, its address and then any body. */
function ruleOn(line: string, { reads = "", headers = {} } = {}) {
  const [method = "", address = "", ...body] = line.split(" ");
  const request = { method, url: new URL(address, "http://app.test"), body: body.join(" "), headers };
  return createRequestRules(replayReads({ MAPLE_REPLAY_READS: reads })).rule(request, "Fetch");
}

describe("a GET", () => {
  it.each(
    words(`/orders/7/delete /delete/7 /delete.php?id=7 /orders/7/delete.json /remove-item?sku=a /logout /log-out
    /users/sign_out /api/auth/signout /unsubscribe?u=1 /confirm?order=7 /orders/7/cancel /orders/7/archive /?action=delete&id=7
    /wp-admin/post.php?post=7&action=trash /orders/7?_method=DELETE /api/deleteUser?id=1 /rpc/user.delete /api/updateUser
    /api/markAsRead /?delete=7 /?logout /?add-to-cart=7 /index.php?r=post/delete /verify-email?token=REDACTED /blog/7/delete
    /magic-link?token=abc /users/confirmation?confirmation_token=a /auth/v1/verify?token=a /activate/REDACTED /docs/7/delete
    /api/auth/callback/email?token=a /_next/data/build/logout.json /pixel.gif?action=unsubscribe /graphql?query=mutation{drop}`),
  )("of %s is blocked", (address) => expect(ruleOn(`GET ${address}`)).toBe("block"));

  it.each(
    words(`/src/components/DeleteDialog.tsx?t=1 /src/routes/logout/+page.svelte /icons/delete.svg /deleted-items /archive
    /blog/how-to-delete-a-row /blog/delete-rows /docs/api/delete /orders?status=cancelled /archive/2024 /archive?page=2
    /node_modules/.vite/deps/lodash_remove.js?v=1 /@id/virtual:delete /_next/static/chunks/app/logout/page.js /trash
    /locales/en/delete.json /checkout/confirm /orders/7/edit /posts/create /?action=edit /search?q=delete /settings
    /api/getDeletedUsers /api/canDelete?id=7 /orders/7/delete-preview /api/auth/verify /reset-password/REDACTED /subscriptions
    /order-confirmation?order=7 /api/orders?deleted=true /api/orders?archived=1 /auth/callback?code=a /api/trpc/trash.list?batch=1
    /api/archive?userId=7 /claim/7 /api/pay-rates?employee=7 /api/users/7/likes /cancellation-policy /payments/7`),
  )("of %s is sent", (address) => expect(ruleOn(`GET ${address}`)).toBe("send"));

  it("counts as the method that a header puts in its place", () => {
    expect(ruleOn("GET /orders/7", { headers: { "x-http-method-override": "DELETE" } })).toBe("block");
  });
});

describe("a write", () => {
  it.each(
    lines(`POST /session
    POST /api/auth/refresh
    POST /api/token/refresh/
    POST /api/v1/users/refresh-token
    POST /api/trpc/auth.refresh
    POST /api/auth/session
    POST /api/auth/callback/credentials
    POST /api/login {"email":"demo@app.test","password":"demo"}
    POST https://db.test/auth/v1/token?grant_type=refresh_token
    POST https://securetoken.test/v1/token?key=a grant_type=refresh_token&refresh_token=a
    POST https://identitytoolkit.test/v1/accounts:lookup
    POST https://tenant.test/oauth/token
    POST /graphql {"query":"mutation Renew($t: String!) { fresh: refreshToken(token: $t) { token ...U } } fragment U on Auth { user { id } }"}
    POST /graphql {"query":"query Orders { orders }"}
    POST /socket.io/?EIO=4&transport=polling 40
    POST /hub/negotiate?negotiateVersion=1
    POST /__nextjs_original-stack-frames`),
  )("is sent if it is %s", (line) => expect(ruleOn(line)).toBe("send"));

  it.each(
    lines(`POST /api/visits
    POST /api/auth/signup
    POST /api/auth/signout
    POST /auth/v1/logout
    POST /api/auth/signin/email
    POST /login email=a%40app.test&password=
    DELETE /session
    POST /session _method=delete
    POST /api/tokens
    POST /api/user/token
    POST /api/sessions
    POST /api/sessions/12/notes
    POST /api/checkout/session
    POST /api/feeds/3/refresh
    POST /api/subscription/renew
    POST https://identitytoolkit.test/v1/accounts:signUp
    POST /graphql {"query":"mutation RefreshToken { refreshToken { token } dropAll }"}
    POST /graphql {"query":"mutation { refreshToken: dropAll }"}
    POST /socket.io/?EIO=4&transport=polling 42["delete",7]`),
  )("is blocked if it is %s", (line) => expect(ruleOn(line)).toBe("block"));

  it("to Cognito goes by its target", () => {
    const call = (name: string) =>
      ruleOn("POST https://cognito.test/", {
        headers: { "x-amz-target": `AWSCognitoIdentityProviderService.${name}` },
      });
    expect(["InitiateAuth", "SignUp", "GlobalSignOut"].map(call)).toEqual(["send", "block", "block"]);
  });
});

describe("MAPLE_REPLAY_READS", () => {
  const reads =
    "POST /api/search, get /reports/*/cancel\nPOST https://find.test/1/**, POST /ajax?do=list, GRAPHQL Orders";
  const persisted = (name: string) => `POST /graphql {"operationName":"${name}","extensions":{"persistedQuery":{}}}`;

  it("names reads, and nothing beside them", () => {
    const named = [
      "POST /api/search?q=a",
      "GET /reports/7/cancel",
      "POST https://find.test/1/a/b",
      "POST /ajax?do=list",
      persisted("Orders"),
    ];
    const others = [
      "POST /api/search/save",
      "DELETE /api/search",
      "POST /1/a/b",
      "POST /ajax?do=drop",
      persisted("Drop"),
    ];
    expect(named.filter((line) => ruleOn(line, { reads }) !== "send")).toEqual([]);
    expect(others.filter((line) => ruleOn(line, { reads }) !== "block")).toEqual([]);
  });

  it.each(["/api/search", "POST api/search", "DELETE /orders/*", "*"])("gives cause and cure for %s", (value) => {
    expect(() => replayReads({ MAPLE_REPLAY_READS: value })).toThrow(
      /MAPLE_REPLAY_READS holds .* names no read.*POST \/api\/search/s,
    );
  });
});

it("lets a socket connect and listen, and nothing else", () => {
  const listening = lines(`40
    2probe
    {"type":"connection_init","payload":{}}
    {"id":"1","type":"subscribe","payload":{"query":"subscription { orders }"}}
    ["1","1","realtime:orders","phx_join",{}]
    {"command":"subscribe","identifier":"{}"}
    {"protocol":"json","version":1}\x1e`);
  const writing = lines(`delete
    42["delete",7]
    null
    {"id":"1","type":"subscribe","payload":{"query":"mutation { drop }"}}
    ["1","2","lv:a","event",{}]
    {"command":"message","data":"{}"}
    {"action":"unsubscribe","id":7}
    {"type":6}\x1e{"type":1,"target":"Delete"}\x1e`);
  expect([...listening, ...writing].filter((frame) => frameOnlyListens(frame, []))).toEqual(listening);
});

it("tells a label that promises a change from one that does not", () => {
  const acting = ["Delete", "Yes, delete it", "Move to trash", "Log out", "Cancel order", "Approve", "Löschen", "🗑️"];
  const showing = ["Cancel", "Remove filter", "Deleted items", "How to delete a row", "Edit", "Add item", "Details"];
  expect([...acting, ...showing].filter(labelReadsAsAction)).toEqual(acting);
});
