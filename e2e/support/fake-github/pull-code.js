import { execFileSync } from "node:child_process";
import { reach, refusal } from "./access.js";
import { encoded } from "./contents.js";
import { paged } from "./protocol.js";

const R = "/repos/:owner/:repo";
const STATUSES = { A: "added", D: "removed", M: "modified", R: "renamed", T: "changed" };

/** A pull request's files and commits, and a file at a commit, from the real repository at `github.origin`. */
export function pullCodeRoutes(api, github) {
  const bytes = (...args) => execFileSync("git", args, { cwd: github.origin, stdio: "pipe" });
  const git = (...args) => bytes(...args).toString();

  function pullIn(c) {
    reach(c, github, "pull_requests");
    const pull = github.pulls.find(({ number }) => number === Number(c.req.param("number")));
    if (!pull) throw refusal(404, "Not Found");
    return pull;
  }

  // Against the merge base, with three lines of context. A binary file has no patch, nor has one among a long diff.
  function filesOf({ base, head, hasLongDiff }) {
    const range = `${base}...${head}`;
    const raw = git("diff", "--raw", "--no-abbrev", "-z", "-M", range);
    const entries = raw.matchAll(/:\d+ \d+ (\w+) (\w+) (?:R\d+\0([^\0]+)|([ADMT]))\0([^\0]+)\0/g);
    return [...entries].map(([, from, to, previous, letter = "R", filename]) => {
      const diff = git("diff", "-M", range, "--", filename, previous ?? filename);
      const patch = hasLongDiff ? undefined : /^@@ .*/ms.exec(diff)?.[0].replace(/\n$/, "");
      return {
        sha: letter === "D" ? from : to,
        filename,
        previous_filename: previous,
        status: STATUSES[letter],
        patch,
      };
    });
  }

  function commitsOf({ base, head }) {
    const log = git("log", "-z", "--reverse", "--format=%H%n%ae%n%at%n%B", `${base}..${head}`);
    return log
      .split("\0")
      .filter(Boolean)
      .map((entry) => {
        const [sha, email, second, ...message] = entry.split("\n");
        const date = new Date(second * 1000).toISOString().replace(".000", "");
        return { sha, commit: { message: message.join("\n").trimEnd(), author: { email, date } } };
      });
  }

  api.get(`${R}/pulls/:number/files`, (c) => {
    const pull = pullIn(c);
    return c.json(
      paged(
        c,
        github.origin ? filesOf({ ...pull, hasLongDiff: pull.hasLongDiff && c.req.query("per_page") !== "1" }) : [],
      ),
    );
  });

  api.get(`${R}/pulls/:number/commits`, (c) => {
    const pull = pullIn(c);
    const named = [...(pull.commits ?? []), pull.head].map((sha) => ({ sha, commit: { message: "Change" } }));
    return c.json(paged(c, (github.origin ? commitsOf(pull) : named).slice(0, 250)));
  });

  api.get(`${R}/contents/:path{.+}`, (c, next) => {
    if (!github.origin || c.req.param("repo") !== github.repo) return next();
    reach(c, github, "contents");
    const sha = git("ls-tree", "--object-only", c.req.query("ref") ?? "HEAD", "--", c.req.param("path")).trim();
    if (!sha) throw refusal(404, "Not Found");
    return c.json({ type: "file", sha, ...encoded(bytes("cat-file", "blob", sha)) });
  });
}
