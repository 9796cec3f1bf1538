import { Argument, type Command } from "commander";
import { APP_KINDS, type AppKind } from "../../setup/app/manifest.ts";
import { examples } from "../examples.ts";

export function addSetup(program: Command): void {
  const setup = program
    .command("setup")
    .description("Set up reviews on deployed previews")
    .addHelpText(
      "after",
      examples("maple setup app comment --org acme", "maple setup verify https://preview.example.com"),
    );

  setup
    .command("app")
    .description("Register a GitHub App with the least permissions, and list the steps that remain")
    .addArgument(
      new Argument("[kind]", "the App that reviewers sign in to, or the gate's").choices(APP_KINDS).default("comment"),
    )
    .option("--org <name>", "the organisation that is to own it, instead of your own account")
    .option("--name <name>", "the App's name")
    .option("--no-open", "print the link without opening a browser")
    .addHelpText("after", examples("maple setup app comment --org acme", "maple setup app gate --org acme"))
    .action(async (kind: AppKind, options) => {
      const { setupApp } = await import("../setup-app.ts");
      await setupApp(kind, options);
    });

  setup
    .command("verify")
    .description("Check a deployed preview from outside")
    .argument("<preview-url>", "a page of the preview")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      `\nIt exits 1 only if something is broken.\n${examples("maple setup verify https://preview.example.com")}`,
    )
    .action(async (previewUrl: string, options) => {
      const { verifyPreview } = await import("../../setup/verify/verify.ts");
      const { printFindings } = await import("../findings.ts");
      const { withSpinner } = await import("../spinner.ts");
      printFindings(await withSpinner("Checking", verifyPreview(previewUrl, process.env)), options);
    });
}
