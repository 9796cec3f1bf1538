import type { Command } from "commander";
import { examples } from "../examples.ts";

export function addSolo(program: Command): void {
  program
    .command("solo")
    .description("Comment on a deployed preview with no sign-in, keeping the comments on this machine")
    .argument("<preview-url>", "a preview built with MAPLE_PREVIEW=1")
    .option("--no-open", "print the link without opening a browser")
    .addHelpText("after", examples("maple solo https://fix-header.preview.example.com/orders"))
    .action(async (previewUrl: string, options: { open: boolean }) => {
      const { openProject } = await import("../../project/open-project.ts");
      const { SOLO_BROWSERS, startSolo } = await import("../../loopback/solo.ts");
      const { openInBrowser } = await import("../open-in-browser.ts");
      const { link, bridge } = await startSolo(await openProject(process.cwd(), process.env), previewUrl);
      bridge.server.ref();
      console.error("Open this link in a browser on this machine. It works until you press Ctrl+C.");
      console.error(SOLO_BROWSERS);
      console.log(link);
      if (options.open) await openInBrowser(link);
    });
}
