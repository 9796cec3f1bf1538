import { expect } from "vitest";
import { startTeam } from "../github/team.ts";

// The model knows which colour each comment's fix gives to its rule, and reads the truth from the pushed files.

const RULES = 8;
const sheet = (prefix) =>
  Array.from({ length: RULES }, (_, n) => `.${prefix}${n} {\n  color: red;\n  margin: 0;\n  padding: 0;\n}\n`).join(
    "\n",
  );
const rulePattern = (rule) => new RegExp(`(\\.${rule} \\{\\n  color: )(\\w+);`);

export async function createModel() {
  const team = await startTeam({ onMain: { "base.css": sheet("base") }, onFeature: { "own.css": sheet("own") } });
  const { dev, pull, change } = team;
  const mate = team.clone("mate");
  let agent = await team.agent();
  /** Each is `{ id, number, path, rule, isOpen, colour, words }`. `words` has all that still stands of what was said. */
  let comments = [];
  let posted = 0;
  let serial = 0;
  let heard = "";

  const isPushed = ({ path, rule, colour }) =>
    rulePattern(rule).exec(team.inOrigin("show", `${pull.head}:${path}`))[2] === colour;
  const undelivered = () =>
    comments.flatMap(({ words }) => Object.values(words)).filter((word) => !heard.includes(word));
  const say = () => `words-${++serial}-end`;

  /** Only what a tool is for counts as delivered, and not the comment that a resolve echoes. */
  async function read(tool, input) {
    const { json, error } = await agent.call(tool, input);
    expect(error).toBeUndefined();
    heard += JSON.stringify(json);
  }

  async function fixAndResolve(comment, ...commitOptions) {
    const colour = `blue${++serial}`;
    dev.write({ [comment.path]: dev.read(comment.path).replace(rulePattern(comment.rule), `$1${colour};`) });
    const resolve = () => agent.call("resolve_comment", { id: comment.id, sha: "HEAD" });
    if (serial % 4 === 0) {
      const { error } = await resolve();
      expect(error).toContain("uncommitted edits");
      heard += error;
    }
    dev.commit(...commitOptions);
    const { error = "" } = await resolve();
    heard += error;
    if (error) expect((await resolve()).json.status).toBe("resolved");
    expect(Object.values(comment.words).filter((word) => !heard.includes(word))).toEqual([]);
    Object.assign(comment, { isOpen: false, colour });
  }

  function pushFromMate(branch, file) {
    mate.git("fetch");
    mate.git("checkout", "-B", branch, `origin/${branch}`);
    mate.write({ [file]: `${mate.read(file)}\n.more${++serial} {\n  top: ${serial}px;\n}\n` });
    mate.commit();
    mate.push();
  }

  const push = () => dev.git("push", "--force", "origin", `HEAD:${pull.branch}`);
  const forkPoint = () => dev.git("merge-base", "HEAD", "origin/main");

  const always = {
    push,
    "push again": push,
    "push all but the last commit"() {
      if (dev.git("rev-list", "--count", `${forkPoint()}..HEAD`) > 1) {
        dev.git("push", "--force", "origin", `HEAD~:${pull.branch}`);
      }
    },
    "a teammate pushes": () => pushFromMate(pull.branch, "own.css"),
    rebase() {
      pushFromMate("main", "base.css");
      dev.git("fetch");
      dev.git("rebase", "origin/main");
    },
    amend: () => dev.commit("--amend", "--reset-author"),
    squash() {
      dev.git("reset", "--soft", forkPoint());
      dev.commit();
    },
    "rename the local branch": () => dev.git("branch", "-m", `renamed-${++serial}`),
    async "restart the agent"() {
      await agent.client.close();
      agent = await team.agent();
    },
    async wait() {
      if (comments.some(({ isOpen }) => isOpen) || undelivered().length > 0) await read("wait_for_comments");
      expect(undelivered()).toEqual([]);
    },
  };

  async function post() {
    const file = posted % 2 ? "base" : "own";
    const comment = { path: `${file}.css`, rule: `${file}${posted >> 1}`, isOpen: true, words: { body: say() } };
    const { id, number } = await team.post(comment.words.body, comment.path);
    expect(number).toBe(++posted);
    comments.push({ ...comment, id, number });
    // The Stop hook gives an agent a new comment's first line.
    heard += comment.words.body;
  }

  function stepsOn(comment) {
    const { id, words } = comment;
    const either = {
      read: () => read("get_comment_context", { id }),
      reply() {
        const body = say();
        words[body] = body;
        return change({ type: "reply", id, body });
      },
      edit() {
        words.body = say();
        return change({ type: "edit", id, body: words.body });
      },
    };
    if (comment.isOpen) {
      const fix = () => fixAndResolve(comment);
      return {
        ...either,
        fix,
        "fix it": fix,
        "fix it now": fix,
        "fix by amending": () => fixAndResolve(comment, "--amend"),
      };
    }
    return {
      ...either,
      "not fixed"() {
        comment.isOpen = true;
        return change({ type: "mark", id, status: "needs_reverify", sha: pull.head });
      },
      "settle by hand"() {
        Object.assign(comment, { colour: undefined, words: {} });
        return change({ type: "resolve", id, resolution: { sha: pull.head } });
      },
      delete() {
        comments = comments.filter((each) => each !== comment);
        return change({ type: "withdraw", id });
      },
    };
  }

  return {
    gate: team.gate,
    undelivered,
    isHookHolding: async () => (await team.hook()).decision === "block",
    hasWork: () => comments.some(({ isOpen }) => isOpen) || undelivered().length > 0,

    expectedGate() {
      if (comments.length === 0) return "no-comments";
      if (comments.some(({ isOpen }) => isOpen)) return "comments-open";
      return comments.every((each) => !each.colour || isPushed(each)) ? "all-resolved" : "fix-not-pushed";
    },

    /** Leans towards resolving, since the gate says most when nothing is open. */
    possibleSteps(pick) {
      if (comments.length === 0) return [["post", post]];
      const open = comments.find(({ isOpen }) => isOpen);
      const comment = open ?? comments[pick % comments.length];
      const own = Object.entries(stepsOn(comment)).map(([name, run]) => [`${name} ${comment.number}`, run]);
      const posts = posted < 2 * RULES ? [["post", post]] : [];
      return open
        ? [...own, ...own, ...posts, ...Object.entries(always)]
        : [...own, ...posts, ...posts, ...posts, ...Object.entries(always)];
    },

    async finish() {
      for (const comment of comments.filter(({ isOpen }) => isOpen)) await fixAndResolve(comment);
      await always.wait();
      push();
    },
  };
}
