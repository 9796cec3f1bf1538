import type { Command } from "commander";
import { examples } from "../examples.ts";

export function addDoctor(program: Command): void {
  program
    .command("doctor")
    .description("Start the server and the hook as your agents would, and name what is wrong")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      `\nIt exits 1 only if something is broken.\n${examples("maple doctor", "maple doctor --json")}`,
    )
    .action(async (options) => {
      const { diagnose } = await import("../../setup/doctor/doctor.ts");
      const { findProject } = await import("../../setup/project.ts");
      const { printFindings } = await import("../findings.ts");
      const { withSpinner } = await import("../spinner.ts");
      printFindings(await withSpinner("Checking", diagnose(findProject(process.cwd()), process.env)), options);
    });
}
