import type { Command } from "commander";
import { examples } from "../examples.ts";
import type * as subcommands from "../serve/subcommands.ts";

type Subcommands = typeof subcommands;

/** An action that loads the server's code only when it runs. */
const run =
  <Name extends keyof Subcommands>(name: Name) =>
  async (...args: Parameters<Subcommands[Name]>) => {
    const action = (await import("../serve/subcommands.ts"))[name] as (...given: typeof args) => Promise<void>;
    await action(...args);
  };

const JSON_OPTION = ["--json", "print JSON"] as const;

function addOwner(serve: Command): void {
  const owner = serve
    .command("owner")
    .description("Print a short-lived link that signs an owner in")
    .action(run("addOwner"));
  owner
    .command("list")
    .description("List the browsers that are signed in as owners")
    .option(...JSON_OPTION)
    .action(run("listOwners"));
  owner.command("revoke <id>").description("Sign one out").action(run("revokeOwner"));
}

function addProject(serve: Command): void {
  const project = serve.command("project").description("Add, list or revoke projects");
  project
    .command("add <name>")
    .description("Add a project, or change the given settings of one that exists")
    .option("--origin <origins...>", "add where its previews are; * stands for a part of a host's name, or any port")
    .option("--remove-origin <origins...>", "take origins away")
    .option("--repo <owner/name>", "its GitHub repository, for members and the gate")
    .option("--quota-mb <number>", "how much it may store")
    .addHelpText("after", examples('maple serve project add shop --origin "https://*.shop.pages.dev" --repo acme/shop'))
    .action(run("addProject"));
  project
    .command("list")
    .description("List the projects")
    .option(...JSON_OPTION)
    .action(run("listProjects"));
  project
    .command("revoke <name>")
    .description("End all access to a project, and keep its comments")
    .action(run("removeProject"));
}

function addInvitation(serve: Command): void {
  const invitation = serve.command("invitation").description("Add, list or revoke guests' invitations");
  invitation
    .command("add <project>")
    .description("Print a link that lets guests in")
    .option("--branch <name>", "for this branch alone")
    .option("--page <url>", "the preview that the link leads to")
    .option("--days <number>", "how long it lasts", "30")
    .addHelpText(
      "after",
      examples("maple serve invitation add shop --branch checkout --page https://checkout.shop.pages.dev"),
    )
    .action(run("addInvitation"));
  invitation
    .command("list [project]")
    .description("List those that still work")
    .option(...JSON_OPTION)
    .action(run("listInvitations"));
  invitation
    .command("revoke <id>")
    .description("End it, also for guests who have followed it")
    .action(run("revokeInvitation"));
}

function addToken(serve: Command): void {
  const token = serve.command("token").description("Add, list or revoke tokens for agents and CI");
  token
    .command("add <project>")
    .description("Print a new MAPLE_TOKEN")
    .option("--name <name>", "what its replies are signed with", "Agent")
    .addHelpText("after", examples("maple serve token add shop --name CI"))
    .action(run("addToken"));
  token
    .command("list [project]")
    .description("List the tokens")
    .option(...JSON_OPTION)
    .action(run("listTokens"));
  token.command("revoke <id>").description("End a token").action(run("revokeToken"));
}

export function addServe(program: Command): void {
  const serve = program
    .command("serve")
    .description("Run a team server, for guests and for previews with no backend")
    .option("--listen <[host:]port>", "where to listen", "127.0.0.1:6275")
    .addHelpText(
      "after",
      examples(
        "maple serve",
        "DATABASE_URL=postgres://… MAPLE_URL=https://maple.example.com maple serve --listen 0.0.0.0:6275",
      ),
    )
    .action(async (options: { listen: string }) => (await import("../serve/start.ts")).start(options));
  addOwner(serve);
  addProject(serve);
  addInvitation(serve);
  addToken(serve);
  serve
    .command("export <project> <folder>")
    .description("Copy a project's comments and pictures into a folder, in the file store's format")
    .action(run("exportProject"));
  serve
    .command("import <project> <folder>")
    .description("Copy a file store, such as .maple, into a project")
    .action(run("importProject"));
}
