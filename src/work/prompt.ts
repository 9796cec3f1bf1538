import { workMessage } from "../agent/work-message.ts";
import type { Comment } from "../review/comment.ts";
import { oneLine } from "../review/describe.ts";
import { gitList } from "./git.ts";
import type { WorkRun } from "./run/run-file.ts";

/** As many as the message lists. The rest make the next batch. */
export function firstThatFitPrompt(comments: readonly Comment[]): Comment[] {
  const resolved = comments.filter(({ status }) => status === "resolved");
  return [...comments.filter((comment) => !resolved.includes(comment)).slice(0, 20), ...resolved.slice(0, 5)];
}

const RULES = `You are fixing review comments with nobody at the terminal, so ask nothing here.

Your working folder is a private copy of the project. Edit only there, and take the paths in Maple's answers as paths in this copy. Do not commit or push with git: Maple's commit_fix commits your edits to the branch, and only then does the dev server have them. If the page cannot be viewed, resolve all the same, and say so in the note. Work on the comments below alone, and stop when each is resolved or has your question.`;

const WITHOUT_TOOLS = `If you do not have Maple's tools, use its commands: \`maple show <id>\` reads a comment, \`maple resolve <id> --message <commit message> --note <text>\` commits your edits and resolves it, and \`maple reply <id> <text> --needs-answer\` asks a question.`;

const STYLE =
  "Write each commit message in this repository's style, and by its rules if it has any, such as a commitlint config. No hook will check it. These are its latest subjects, as examples of the style alone:";
const SUBJECTS_SHOWN = 8;

/** Not every agent may run `git log`. */
async function commitStyle(root: string): Promise<string> {
  const options = ["-z", "--no-merges", "--no-show-signature", `--max-count=${SUBJECTS_SHOWN}`, "--format=%s"];
  const subjects = await gitList({ cwd: root }, "log", ...options);
  return [STYLE, ...subjects.map((subject) => `- ${oneLine(subject, 100)}`)].join("\n");
}

export async function promptFor(
  { root, review }: WorkRun,
  batch: readonly Comment[],
  { hasTools }: { hasTools: boolean },
): Promise<string> {
  const unread = batch.filter(({ status }) => status === "resolved");
  const open = batch.filter((comment) => !unread.includes(comment));
  const parts = [
    RULES,
    !hasTools && WITHOUT_TOOLS,
    await commitStyle(root),
    workMessage({ open, unread }, review, { isRun: true }),
  ];
  // Claude Code and Gemini CLI would put the file that anybody names after an @ into the prompt.
  return `${parts.filter(Boolean).join("\n\n").replace(/\\*@/g, "\\@")}\n`;
}
