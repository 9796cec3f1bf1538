import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileMedia } from "../../src/stores/file/media.ts";
import { fileStoreAt } from "../../src/stores/file/store.ts";
import { githubStore } from "../../src/stores/github/store.ts";
import { startSite } from "../overlay/site.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { tempDir } from "../support/repo.ts";

/** Each opens a store, and gives with it a function that reads all that the store has written, as text. */
const STORES = {
  async files() {
    const dir = tempDir();
    const files = () => readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const read = ({ parentPath, name }) => `${name}\n${readFileSync(join(parentPath, name), "utf8")}`;
    return { store: fileStoreAt(dir), written: () => files().map(read).join("\n") };
  },
  async github() {
    const github = await startFakeGitHub();
    github.openPull({ branch: "feature" });
    const store = githubStore({
      owner: "acme",
      repo: "shop",
      token: github.addUser("reviewer"),
      apiUrl: github.apiUrl,
    });
    return {
      store: store.withMedia(fileMedia(tempDir())),
      written: () => github.comments.map(({ body }) => body).join("\n"),
    };
  },
};

/** A site with the real overlay and route. `pictures` gathers what the overlay uploads. */
export async function startRecordedSite(body, { kind = "files", ...options } = {}) {
  const { store, written } = await STORES[kind]();
  const site = await startSite(body, { ...options, visit: { store } });
  const pictures = [];
  site.fault = async (request) => {
    const { pathname } = new URL(request.url);
    if (pathname.startsWith("/api/maple/media") && request.method === "POST") {
      pictures.push(Buffer.from(await request.clone().arrayBuffer()));
    }
  };
  return { site, written, pictures, comments: async () => (await store.read("feature")).comments };
}

/** Text without any layer of percent-encoding, JSON's escapes or HTML's, and with only its letters and digits left. */
function bare(text) {
  const character = (code) => String.fromCharCode(code);
  return text
    .replace(/%(?:25)*([\da-f]{2})/gi, (_, hex) => character(Number.parseInt(hex, 16)))
    .replace(/\\+u([\da-f]{4})/gi, (_, hex) => character(Number.parseInt(hex, 16)))
    .replace(/&#(\d+);/g, (_, code) => character(Number(code)))
    .replace(/[^a-z\d]/gi, "");
}

const PIECE_CHARS = 10;

/** The secrets of which the text has all, or any ten characters in a row, in whatever spelling. */
export function leaksIn(text, secrets) {
  const stored = bare(text);
  return secrets.filter((secret) => {
    const sought = bare(secret);
    const starts = Array.from({ length: Math.max(sought.length - PIECE_CHARS + 1, 1) }, (_, at) => at);
    return starts.some((at) => stored.includes(sought.slice(at, at + PIECE_CHARS)));
  });
}
