import { workMessage } from "../agent/work-message.ts";
import type { Comment } from "../review/comment.ts";

/** As many as the message lists. The rest make the next batch. */
export function firstThatFitPrompt(comments: readonly Comment[]): Comment[] {
  const resolved = comments.filter(({ status }) => status === "resolved");
  return [...comments.filter((comment) => !resolved.includes(comment)).slice(0, 20), ...resolved.slice(0, 5)];
}

const RULES = `You are fixing review comments with nobody at the terminal, so ask nothing here.

Your working folder is a private copy of the project. Edit only there, and take the paths in Maple's answers as paths in this copy. Do not commit or push with git. Take one comment at a time: edit, then call Maple's commit_fix, which commits your edits to the branch and puts them on the dev server. Then check with view_comment, and call resolve_comment with the commit. If the page cannot be viewed, resolve all the same, and say so in the note. Work on the comments below alone, and stop when each is resolved or has your question.`;

const WITHOUT_TOOLS = `If you do not have Maple's tools, use its commands: \`maple show <id>\` reads a comment, \`maple resolve <id> --note <text>\` commits your edits and resolves it, and \`maple reply <id> <text> --needs-answer\` asks a question.`;

export function promptFor(batch: readonly Comment[], review: string, { hasTools }: { hasTools: boolean }): string {
  const unread = batch.filter(({ status }) => status === "resolved");
  const work = workMessage({ open: batch.filter((comment) => !unread.includes(comment)), unread }, review);
  // Claude Code and Gemini CLI would put the file that a reviewer names after an @ into the prompt.
  const inert = work.replace(/\\*@/g, "\\@");
  return `${[RULES, ...(hasTools ? [] : [WITHOUT_TOOLS]), inert].join("\n\n")}\n`;
}
