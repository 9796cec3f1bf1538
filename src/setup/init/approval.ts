import { join } from "node:path";
import type { Agent } from "../agents/agent.ts";
import { findServer, formatOf } from "../agents/entries.ts";
import type { Table } from "../edit/format.ts";
import { readText, withoutBom } from "../edit/text.ts";
import { type InitPlan, planEdit } from "./plan.ts";

/** Plans the settings with which an agent runs the review's tools without asking. Its server must be planned first. */
export function planApproval(plan: InitPlan, root: string, agent: Agent): void {
  const { approval, server, name } = agent;
  if (!approval) return;
  const [file, serverFile] = [join(root, approval.file), join(root, server.file)];
  // A file that is left to the user is named once, and nothing is allowed for a server that may not be Maple's.
  if (plan.byHand.some((edit) => edit.file === file || edit.file === serverFile)) return;

  const planned = (path: string) => plan.changes.get(path)?.after ?? readText(path) ?? "";
  const servers: Table = formatOf(serverFile).parse(withoutBom(planned(serverFile)));
  const serverName = String(findServer(agent, servers)?.path.at(-1));
  const format = formatOf(file);
  const before = planned(file);
  planEdit(plan, {
    file,
    purpose: "allows the review's tools",
    edit: (text) =>
      approval
        .missing(format.parse(text), serverName)
        .reduce((edited, { path, value }) => format.set(edited, path, value), text),
  });
  if (planned(file) !== before) {
    plan.notes.push(`${approval.file} now lets ${name} run the review's tools without asking. ${approval.extent}`);
  }
}
