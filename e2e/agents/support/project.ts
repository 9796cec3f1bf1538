import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { localSender } from "../../core/review.ts";
import { runBin } from "../../support/bins.ts";
import { linkPackages } from "../../support/example.ts";
import { tempDir, tempRepo } from "../../support/repo.ts";

export const SOURCE = "src/button.js";
export const WRONG_LINE = 'export const label = "Sned";';
export const FIXED_LINE = 'export const label = "Send";';

function redPicture() {
  const picture = new PNG({ width: 48, height: 32 });
  picture.data.fill(Buffer.from([255, 0, 0, 255]));
  return PNG.sync.write(picture);
}

export const PICTURE = redPicture();

/** A repository on the branch `feature` with one misspelt label, and no sign of Maple. */
export async function plainProject(files = {}) {
  const repo = tempRepo({ ".gitignore": "node_modules\n", [SOURCE]: `${WRONG_LINE}\n`, ...files });
  const send = await localSender(repo.dir);
  return {
    ...repo,
    /** Calls the dev server's route, as this machine's user. */
    send,
    read: (path) => readFileSync(join(repo.dir, path), "utf8"),
    /** Stores a comment on the label, with `PICTURE`, and gives it. */
    async comment(fields = {}) {
      const attachments = [{ ...(await send("POST", "/media", PICTURE)), source: "capture" }];
      const anchor = { source: `${SOURCE}:1:1` };
      return send("POST", "/comments", { body: "This label is misspelt.", anchor, attachments, ...fields });
    },
    /** The comments as they are stored now. */
    comments: () => JSON.parse(readFileSync(join(repo.dir, ".maple/feature/comments.json"), "utf8")).comments,
  };
}

/** The same with this build installed, set up for a client by `maple init` alone, and all of it committed. */
export async function initializedProject(clientId, { files = {}, initArgs = [], env = {} } = {}) {
  const manifest = JSON.stringify({ type: "module", devDependencies: { "maple-loop": "*" } });
  const project = await plainProject({ "package.json": manifest, ...files });
  linkPackages(project.dir, []);
  const args = ["init", "--yes", "--agent", clientId, ...initArgs];
  const init = await runBin("maple", args, { cwd: project.dir, env: { HOME: tempDir(), ...env } });
  if (init.code !== 0) throw new Error(`maple init failed:\n${init.stdout}${init.stderr}`);
  return { ...project, head: project.commit() };
}
