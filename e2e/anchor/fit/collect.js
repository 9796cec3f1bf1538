import { launchBrowser } from "../../../scripts/browser.js";
import { REDESIGN_VIEWPORT } from "../redesigns.js";
import { scriptOf } from "../script.js";

const PAGE_EDITS = [...Array(7).fill("none"), "translate", "renameClasses"];

/** The labelled cases of these pairs, and more made by editing their pages, with the names of the numbers in a row. */
export async function collectExamples(pairs) {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ viewport: REDESIGN_VIEWPORT });
    await page.evaluate(await scriptOf(new URL("examples.js", import.meta.url), "fitting"));
    const run = async (name, ...args) =>
      JSON.parse(await page.evaluate(`JSON.stringify(fitting.${name}(...${JSON.stringify(args)}))`));
    const examples = [];
    for (const pair of pairs) {
      const isPlain = !pair.name.includes("--");
      await page.setContent(pair.old);
      const described = await run("describeOld", pair.cases, isPlain);
      const within = isPlain ? await run("withinVersion", PAGE_EDITS) : [];
      await page.setContent(pair.new);
      const across = await run("acrossVersions", described, isPlain ? 10 : 0);
      const versions = pair.name.split("_").slice(1, 3).join(" to ");
      examples.push(...[...within, ...across].map((example) => ({ ...example, versions })));
    }
    return { examples, features: await page.evaluate("fitting.FEATURES") };
  } finally {
    await browser.close();
  }
}
