// The JSX tagger against two peers, on the TSX files of this repository. Each tool is called as its plugin calls it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { transformCode } from "@code-inspector/core";
import { addSourceToJsx } from "@tanstack/devtools-bundler-core";
import { bundle, NODE_BUNDLE } from "../scripts/build/bundle.js";
import { inTurn, timed } from "./support/timing.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

export default async function measure() {
  await bundle({ ...NODE_BUNDLE, cwd: ROOT, entry: { tag: "src/tagger/tag.ts" }, outDir: ".build/bench" });
  const { tagModule } = await import("../.build/bench/tag.js");
  const files = ["src", "example/src"].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true })
      .filter((name) => name.endsWith(".tsx"))
      .map((name) => ({ path: `${folder}/${name}`, file: join(ROOT, folder, name) }))
      .map((each) => ({ ...each, code: readFileSync(each.file, "utf8") })),
  );
  const tools = [
    (file) => tagModule(file.code, file)?.code,
    ({ code, file }) =>
      transformCode({ content: code, filePath: file, fileType: "jsx", escapeTags: [], pathType: "relative" }),
    ({ code, file }) => addSourceToJsx(code, file)?.code,
  ];
  const passes = tools.map((tool) => async () => {
    let tagged = 0;
    const time = await timed(async () => {
      for (const file of files) tagged += ((await tool(file))?.length ?? 0) > file.code.length;
    });
    if (tagged < files.length / 2) throw new Error(`A tool tagged only ${tagged} of ${files.length} files.`);
    return time;
  });
  await inTurn(10, ...passes);
  const [ours, inspector, tanstack] = (await inTurn(31, ...passes)).map((time) => (files.length / time) * 1000);
  const row = (name, theirs, least) => ({
    what: `Tagging ${files.length} TSX files, against ${name}`,
    value: `${ours.toFixed(0)} files/s, ${(ours / theirs).toFixed(2)} ×`,
    baseline: `${theirs.toFixed(0)} files/s`,
    target: `at least ${least} ×`,
    met: ours / theirs >= least,
  });
  return [row("code-inspector-plugin", inspector, 4), row("TanStack's devtools plugin", tanstack, 1)];
}
