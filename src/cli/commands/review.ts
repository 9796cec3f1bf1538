import { type Command, InvalidArgumentError } from "commander";
import { MapleError } from "../../review/error.ts";
import { examples } from "../examples.ts";

interface Options {
  listen?: number;
  branch?: string;
  open: boolean;
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Give a port from 0 to 65535.");
}

async function findTarget(cwd: string): Promise<string> {
  const port = (await import("../../proxy/dev-port.ts")).devPort(cwd);
  if (port) return String(port);
  if (process.stdin.isTTY && process.stdout.isTTY) {
    const { text, isCancel } = await import("@clack/prompts");
    const answer = await text({
      message: "What do you want to review?",
      placeholder: "An address, a port or a folder",
    });
    if (!isCancel(answer) && answer) return answer;
  }
  throw new MapleError("no_target", {
    kind: "invalid",
    problem: "There is nothing to review: no url was given, and no dev script here names a port.",
    fix: "Give an address or a folder, as in `maple review http://localhost:3000` or `maple review .`.",
  });
}

export function addReview(program: Command): void {
  program
    .command("review")
    .description("Comment on any running site or folder of HTML, with no change to it")
    .argument("[url]", "an address, a port or a folder; by default this project's dev server")
    .option("--listen <port>", "the port to serve the review on", parsePort)
    .option("--branch <name>", "where comments go; by default MAPLE_BRANCH or the branch checked out")
    .option("--no-open", "print the address without opening a browser")
    .addHelpText(
      "after",
      examples("maple review", "maple review http://localhost:8000/orders", "maple review ./public"),
    )
    .action(async (given: string | undefined, { listen, branch, open }: Options) => {
      const { parseTarget } = await import("../../proxy/target.ts");
      const { startReview } = await import("../../proxy/review.ts");
      const { openInBrowser } = await import("../open-in-browser.ts");
      const cwd = process.cwd();
      const target = parseTarget(given ?? (await findTarget(cwd)), cwd);
      const address = await startReview(target, { cwd, env: process.env, port: listen, branch });
      console.log(address);
      const what = "site" in target ? target.site.origin : target.folder;
      console.error(`Open that address to review ${what}. Ctrl+C stops it.`);
      if (open) await openInBrowser(address);
    });
}
