import { expect, it } from "vitest";
import { crawlFrom } from "./crawl.ts";

it("gives every section a page before any gets a second", () => {
  const site = "http://localhost:3000";
  const crawl = crawlFrom([`${site}/`], 4);
  const links = ["/#/article/one", "/#/article/two", "/#/article/three", "/#/tag/css", "/#/settings"];
  const visited = [];
  for (const url of crawl.addresses()) {
    visited.push(url.slice(site.length));
    crawl.follow(
      url,
      links.map((link) => site + link),
    );
  }
  expect([visited, crawl.count()]).toEqual([["/", "/#/article/one", "/#/tag/css", "/#/settings", "/#/article/two"], 5]);
});
