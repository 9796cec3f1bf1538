import { join } from "node:path";
import { fileBoard } from "../../../src/stores/file/board.ts";
import { startModel } from "./model.ts";
import { SOURCE } from "./project.ts";
import { maple, say } from "./steps.ts";

export const WAKE = /A reviewer has written on \d+ Maple review comment/;

export const agentsOf = ({ dir }) => fileBoard(join(dir, ".maple")).list("feature");

/** A model that lists the comments when it is asked to look, and reads and resolves those that it is woken for. */
export function fixingModel(project) {
  const steps = [];
  const resolve = (id) => () => {
    const sha = project.commit({ [SOURCE]: `${project.read(SOURCE)}// ${id}\n` });
    return maple("resolve_comment", { id, sha });
  };
  return startModel(({ prompt }) => {
    const asked = /(\w+\.) Look at the review/.exec(prompt);
    if (asked) steps.push(maple("list_comments"), say(`Nothing to do. ${asked[1]}`));
    const ids = WAKE.test(prompt) ? new Set(prompt.match(/loc_\w+/g)) : [];
    for (const id of ids) steps.push(maple("get_comment_context", { id }), resolve(id));
    return steps.shift();
  });
}
