// Runs every benchmark in this folder, or those named, and exits 1 if one misses its target.
import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";

const all = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(".js") && file !== "run.js")
  .map((file) => file.slice(0, -3));
const asked = process.argv.slice(2);
const unknown = asked.find((topic) => !all.includes(topic));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${all.join(", ")}.`);
  process.exit(1);
}

// The benchmarks share the tests' rule that no variable of the developer's steers them.
for (const name of Object.keys(process.env)) {
  if (/^(MAPLE_|GITHUB_|GH_|AWS_|DATABASE_URL$)/.test(name) && name !== "MAPLE_BROWSER") delete process.env[name];
}

console.log(`Node ${process.versions.node}, ${availableParallelism()} cores, ${cpus()[0]?.model}`);
for (const topic of asked.length > 0 ? asked : all) {
  const { default: measure } = await import(`./${topic}.js`);
  console.log(`\n## ${topic}\n\n| What | Measured | Baseline | Target | |\n| --- | --- | --- | --- | --- |`);
  for (const { what, value, baseline = "", target = "", met } of await measure()) {
    console.log(`| ${what} | ${value} | ${baseline} | ${target} | ${met === false ? "MISSED" : target && "met"} |`);
    if (met === false) process.exitCode = 1;
  }
}
