import type { Command } from "commander";
import { examples } from "../examples.ts";

export function addDoctor(program: Command): void {
  program
    .command("doctor")
    .description("Check your agents' set-up and a running page, and name what is wrong")
    .argument("[address...]", "a page of a dev server or a preview, to look at in a browser")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      `\nIt exits 1 only if something is broken.\n${examples("maple doctor", "maple doctor http://localhost:5173", "maple doctor --json")}`,
    )
    .action(async (addresses: string[], options) => {
      const { diagnose } = await import("../../setup/doctor/doctor.ts");
      const { findProject } = await import("../../setup/project.ts");
      const { printFindings } = await import("../findings.ts");
      const { withSpinner } = await import("../spinner.ts");
      const sections = diagnose(findProject(process.cwd()), process.env, addresses);
      printFindings(await withSpinner("Checking", sections), options);
    });
}
