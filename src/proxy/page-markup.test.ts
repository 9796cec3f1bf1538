import { describe, expect, it } from "vitest";
import { rewriteLinks, toProxyAddress } from "./addresses.ts";
import { editMarkup } from "./page-markup.ts";

const SITE = "https://shop.example";
const PROXY = "http://127.0.0.1:9";
const toProxy = (address) => toProxyAddress(address, new URL(SITE), PROXY);

/** `@@` is an origin that must become the proxy's, and `%%` one that must stay the site's. */
const written = (text) => text.replace(/@@|%%/g, SITE);
const wanted = (text) => text.replaceAll("@@", PROXY).replaceAll("%%", SITE);

function edited(pieces, more = {}) {
  const needs = { route: `${PROXY}/api/maple/`, nonce: "n", toProxy, url: new URL(PROXY), policy: "" };
  const edit = editMarkup({ ...needs, isNavigation: false, isXml: false, ...more });
  return pieces.map((piece) => edit(piece, false)).join("") + edit("", true);
}

function expectEdit(page, result, more) {
  expect(edited([page], more)).toBe(result);
  expect(edited([...page], more)).toBe(result);
  for (let at = 1; at < page.length; at++) expect(edited([page.slice(0, at), page.slice(at)], more)).toBe(result);
}

describe("wherever the page is split", () => {
  it.each([
    '<img src="@@/a.png" srcset="@@/a.png 1x,@@/b.png 2x, @@/c.png, @@/d,%%/e.png 3x">',
    '<link rel="preload" imagesrcset="@@/a.png 100w"><video poster="@@/a.png"></video><object data="@@/a.svg">',
    '<img data-src="@@/a" data-lazy-srcset="@@/a 1x, @@/b 2x" data-bg="url(@@/a)" data-src-retina="@@/b">',
    `<p style="background: url('@@/a.png'), url( @@/b.png )"><svg><use xlink:href="@@/a.svg#b" fill="url(@@/#c)"/></svg>`,
    '<img alt="a > b" title=\'"<\' src="@@/a.png"><a onclick="() => 1" HREF="@@">Home</a>',
    '<meta http-equiv="refresh" content="5; URL=@@/next"><meta property="og:url" content="%%/">',
    '<a href="https://shop.example.org/">%%/a</a> 1 < 2 <a href="/out?to=%%/">url(%%/a) src="%%/a"</a>',
    '<input value="%%/a" placeholder=" src=%%/a" data-url="%%/a" data-original-title="%%/a" data-image=\'["%%/a"]\'>',
    '<textarea><img src="%%/a"></textarea><title><a href="%%/"></title><img src="@@/a">',
    '<script>const a = \'<img src="%%/a"><style>url(%%/a)\';</script ><img src="@@/a">',
    '<script><!-- write(\'<script></script><img src="%%/a">\') --></script><img src="@@/a">',
    '<p><!-- <img src="%%/a"> it\'s <script> --><img src="@@/a"><!--><img src="@@/a">',
    '<svg><title/><style/><image href="@@/a"/><![CDATA[ > <a href="%%/"> ]]></svg><script/><a href="%%/">',
    `<style>@import "@@/a.css"; @import url("@@/b.css"); @font-face { src: URL(@@/a.woff2) format("%%") }</style>`,
    `<style>a { b: image-set("@@/a" 1x, url(@@/b) type("%%"), '@@/c' 3x); c: -webkit-image-set("@@/a" 1x) }</style>`,
    `<style>/* it's url(%%/a) */ a::after { content: "url(%%/a) \\" " "%%/"; b: url(@@/a) }</style>`,
    `<style>@namespace a url(%%/ns); a[href^="@@"], [title="%%"], .a\\"b { b: url(@@/a) }</style>`,
    `<style>a { b: url("data:image/svg+xml,<a href='%%/'/>"), url(data:a/*'), url(@@/a) }</style>`,
    '<style>a::after{content:"\x95\\"}b{background:url(@@/a.png)}</style>',
    '<img src="@@/\xc3\xa0.png?a=1&amp;b=&eacute;&copy" alt=\xc3\xa0>',
    '<p>Cut off <img src="%%/a',
  ])("moves only the addresses that the browser uses in %s", (page) => {
    expectEdit(written(page), wanted(page));
  });

  it.each([
    ["<img src=%%/a.png alt=a>", '<img src="@@/a.png" alt=a>'],
    ["<img src = ' //shop.example/a\".png'>", '<img src=" @@/a&quot;.png">'],
    ['<img src="https&#x3A;&#x2F;&#x2F;shop.example&#x2F;a">', '<img src="@@/a">'],
    ['<p style="a: url(&quot;%%/a&quot;)">', '<p style="a: url(&quot;@@/a&quot;)">'],
    ["<style>a { b: url(https\\:\\/\\/shop\\.example\\/a) }</style>", "<style>a { b: url(@@/a) }</style>"],
    ['<iframe srcdoc="<img src=%%/a>"></iframe>', '<iframe srcdoc="&lt;img src=&quot;@@/a&quot;>"></iframe>'],
  ])("reads %s", (page, result) => {
    expectEdit(written(page), wanted(result));
  });

  it("widens a policy in a tag that has a > in a value, also for what it allows at the site", () => {
    const meta = (policy) => `<meta data-note="a > b" http-equiv="Content-Security-Policy" content="${policy}">`;
    const widened = "script-src @@/api/maple/; font-src shop.example @@";
    expectEdit(meta("script-src 'none'; font-src shop.example"), wanted(meta(widened)));
  });

  it("leaves styles alone that a policy allows by their hash", () => {
    const page = '<style>a { b: url(%%/a) }</style><img style="b: url(%%/a)" src="@@/a">';
    expectEdit(written(page), wanted(page), { policy: "default-src 'self' 'sha256-abc='" });
  });
});

it("reads a style and a tag of many megabytes", () => {
  const data = `data:image/png;base64,${"A".repeat(8_000_000)}`;
  const page = `<style>a { b: url(${data}), url("${data}"), url(@@/a) }</style><img src="${data}" srcset="@@/a">`;
  expect(edited(written(page).match(/.{1,1000000}/g)) === wanted(page)).toBe(true);
});

it("moves the addresses in a Link header", () => {
  const links = '<@@/a.woff2>; rel=preload; title="<%%/>", </b>; imagesrcset="@@/a 1x, @@/b 2x", <https://cdn.example>';
  expect(rewriteLinks(written(links), toProxy)).toBe(wanted(links));
});
