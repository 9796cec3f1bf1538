import { connect, SERVER } from "../../../bench/support/agent.js";
import { launchBrowser } from "../../../scripts/browser.js";
import { copyApp } from "../app-copy.js";
import { complaintsOf } from "../complaints.js";
import { serveApp } from "../serve-app.js";
import { judge } from "./judge.js";
import { labelledPlace } from "./label.js";
import { leaveComment, takeSteps } from "./reviewer.js";

/** A dev server compiles the app on its first request. */
const LOAD_TIMEOUT_MS = 120_000;

/**
 * Comments on each of an app's cases, and asks the built MCP server where the comment points. Gives each case with
 * its verdict, and the errors and warnings in the browser's console. A case that cannot be carried out throws.
 */
export async function runCases({ name, tool, ready, cases }, mode) {
  const app = copyApp(`places-${name}`);
  let server;
  let browser;
  let agent;
  try {
    const expected = cases.map((each) => labelledPlace(app, each));
    server = await serveApp(app, tool, mode);
    browser = await launchBrowser();
    agent = await connect(SERVER, app.dir);
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    page.setDefaultTimeout(20_000);
    const complaints = complaintsOf(page);

    const results = [];
    for (const [index, each] of cases.entries()) {
      const previous = cases[index - 1];
      try {
        // Loading is most of a case's time, so a page that no step has changed is used again.
        if (!previous || previous.steps || previous.path !== each.path) {
          await page.goto(server.url + (each.path ?? "/"), { timeout: LOAD_TIMEOUT_MS });
          await page.locator(ready).first().waitFor({ timeout: LOAD_TIMEOUT_MS });
        }
        await takeSteps(page, each.steps);
        const { id } = await leaveComment(page, each);
        const answer = await agent.ask("tools/call", { name: "get_comment_context", arguments: { id } });
        results.push({ ...each, ...judge(answer, each.field, expected[index]) });
      } catch (cause) {
        const problem = `"${each.comment}" could not be carried out in ${name} (${mode}): ${cause.message}`;
        throw new Error([problem, ...complaints].join("\n"), { cause });
      }
    }
    return { results, complaints };
  } finally {
    // The page goes first, or it would complain of its broken stream of events.
    await browser?.close();
    await Promise.all([agent?.close(), server?.stop()]);
    await app.remove();
  }
}
