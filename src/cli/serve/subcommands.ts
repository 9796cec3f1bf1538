import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { readServeSettings } from "../../config/serve.ts";
import { oneLine } from "../../review/describe.ts";
import { MapleError } from "../../review/error.ts";
import { ROUTE_PATH } from "../../route/core.ts";
import * as owners from "../../serve/access/owners.ts";
import * as admin from "../../serve/admin.ts";
import { invitationLink, ownerLink, scriptTag } from "../../serve/links.ts";
import { withoutNotices } from "../../serve/notices/imports.ts";
import { openStorage } from "../../serve/storage/open.ts";
import type { TeamStorage } from "../../serve/storage/storage.ts";
import { type Copied, copyReviews } from "../../serve/transfer.ts";
import { fileStoreAt } from "../../stores/file/store.ts";
import { columns, paint, printHints, printJson } from "../output.ts";
import { withSpinner } from "../spinner.ts";
import { table } from "../table.ts";

type Listing = { json?: boolean };

/** Subcommands go straight to the server's storage, so the server need not be running. */
async function withStorage(work: (storage: TeamStorage, origin: string) => Promise<void>): Promise<void> {
  const settings = readServeSettings(process.env);
  const storage = openStorage(settings, process.cwd(), { serving: false });
  try {
    const origin = settings.publicOrigin ?? (await storage.registry.get("address", "latest"))?.origin;
    await work(storage, origin ?? "http://127.0.0.1:6275");
  } finally {
    await storage.close();
  }
}

function printList<T>(entries: T[], { json }: Listing, headings: string[], toRow: (entry: T) => string[]): void {
  if (json) printJson(entries);
  else if (entries.length === 0) console.log("There are none.");
  else console.log(table([headings.map((heading) => paint("dim", heading)), ...entries.map(toRow)], columns(), 200));
}

const minute = (time: string) => `${time.slice(0, 16).replace("T", " ")} UTC`;

const neverStarted = () =>
  new MapleError("never_started", {
    problem: "No team server has run on this storage, so a link would lead nowhere.",
    fix: "Start `maple serve`, which prints one. If it is running, run this with its variables and in its folder.",
  });

export const addOwner = () =>
  withStorage(async ({ registry }, origin) => {
    if (!(await registry.get("address", "latest"))) throw neverStarted();
    console.log(ownerLink(origin, await owners.issueOwnerLink(registry)));
    printHints([
      `Whoever opens this link first, within ${owners.OWNER_LINK_MINUTES} minutes, becomes an owner of the server.`,
    ]);
  });

export const listOwners = (options: Listing) =>
  withStorage(async ({ registry }) =>
    printList(await owners.listOwners(registry), options, ["ID", "SINCE", "NAME"], (each) => [
      each.id,
      minute(each.since),
      each.name,
    ]),
  );

export const revokeOwner = (id: string) =>
  withStorage(async ({ registry }) => console.log(`Signed out the owner ${await owners.removeOwner(registry, id)}.`));

export const addProject = (name: string, options: admin.ProjectChange) =>
  withStorage(async ({ registry }, origin) => {
    const { origins, repository } = await admin.saveProject(registry, name, options);
    const where = origins.length > 0 ? `previews at ${origins.join(", ")}` : "no previews yet (add them with --origin)";
    console.log(`The project ${name} has ${where}${repository ? `, and the repository ${repository}` : ""}.`);
    printHints([`Add this to its previews: ${scriptTag(origin, name)}`]);
  });

export const listProjects = (options: Listing) =>
  withStorage(async ({ registry }) =>
    printList(await registry.list("project"), options, ["PROJECT", "REPOSITORY", "ORIGINS"], (project) => [
      project.id,
      project.repository ?? "-",
      project.origins.join(" ") || "-",
    ]),
  );

export const removeProject = (name: string) =>
  withStorage(async ({ registry }) => {
    await admin.revokeProject(registry, name);
    console.log(`Revoked ${name}, with its invitations and tokens. Its comments come back if it is added again.`);
  });

export const addInvitation = (project: string, options: { branch?: string; page?: string; days: string }) =>
  withStorage(async ({ registry }, origin) => {
    const { id, secret, branch, page, expiresAt } = await admin.invite(registry, project, options);
    console.log(invitationLink(origin, secret));
    printHints([
      `Invitation ${id} lets anybody with this link review ${branch ? `${branch} in` : "all of"} ${project} until ${minute(expiresAt)}.`,
      `It leads to ${page ?? "the inbox; --page makes one lead to a preview"}.`,
    ]);
  });

export const listInvitations = (project: string | undefined, options: Listing) =>
  withStorage(async ({ registry }) =>
    printList(
      await admin.liveCredentials(registry, "invitation", project),
      options,
      ["ID", "PROJECT", "BRANCH", "EXPIRES", "LEADS TO"],
      (each) => [
        each.id,
        each.project,
        oneLine(each.branch ?? "(all)", 60),
        minute(each.expiresAt),
        each.page ?? "the inbox",
      ],
    ),
  );

export const revokeInvitation = (id: string) =>
  withStorage(async ({ registry }) =>
    console.log(`Revoked invitation ${await admin.revoke(registry, "invitation", id)}.`),
  );

export const addToken = (project: string, options: { name: string }) =>
  withStorage(async ({ registry }, origin) => {
    const { id, secret } = await admin.addToken(registry, project, options.name);
    console.log(secret);
    printHints([
      `Token ${id} for ${project} is shown only this once.`,
      `Give it to an agent as MAPLE_TOKEN, with MAPLE_STORE=server and MAPLE_URL=${origin}${ROUTE_PATH}`,
    ]);
  });

export const listTokens = (project: string | undefined, options: Listing) =>
  withStorage(async ({ registry }) =>
    printList(
      await admin.liveCredentials(registry, "token", project),
      options,
      ["ID", "PROJECT", "CREATED", "NAME"],
      (each) => [each.id, each.project, minute(each.createdAt), each.name],
    ),
  );

export const revokeToken = (id: string) =>
  withStorage(async ({ registry }) => console.log(`Revoked token ${await admin.revoke(registry, "token", id)}.`));

function printCopied({ comments, images, branches, missing }: Copied, to: string): void {
  console.log(`Copied ${comments} comment(s) and ${images} picture(s) on ${branches} branch(es) to ${to}.`);
  if (missing.length === 0) return;
  printHints([`${missing.length} picture(s) were not there to copy: ${oneLine(missing.join(", "), 500)}`]);
}

export const exportProject = (name: string, folder: string) =>
  withStorage(async ({ registry, storeOf }) => {
    const from = storeOf(await admin.findProject(registry, name));
    printCopied(await withSpinner("Exporting", copyReviews(from, fileStoreAt(resolve(folder)))), resolve(folder));
  });

export const importProject = (name: string, folder: string) =>
  withStorage(async ({ registry, storeOf }) => {
    const project = await admin.findProject(registry, name);
    const to = withoutNotices(registry, project, storeOf(project));
    const from = fileStoreAt(resolve(existsSync(join(folder, ".maple")) ? join(folder, ".maple") : folder));
    if ((await from.branches()).length === 0) {
      throw new MapleError("nothing_to_import", {
        problem: `${resolve(folder)} holds no comments, so nothing was imported.`,
        fix: "Name a .maple folder or an export: one that holds <branch>/comments.json.",
      });
    }
    printCopied(await withSpinner("Importing", copyReviews(from, to)), name);
  });
