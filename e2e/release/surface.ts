import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createProgram } from "../../src/cli/program.ts";
import { connectAgent, ROOT } from "../support/bins.ts";
import { tempDir } from "../support/repo.ts";

const read = (path) => readFileSync(join(ROOT, path), "utf8");

function commandLines(command, parents = []) {
  const words = [...parents, command.name()];
  const args = command.registeredArguments.map((each) => (each.required ? "<argument>" : "[argument]"));
  return [
    [...words, ...args].join(" "),
    // A command that gains an optional argument can still be called without it.
    [...words, ...args.filter((each) => each === "<argument>")].join(" "),
    ...command.options.map(({ flags }) => `${words.join(" ")} ${flags.replace(/<.*>/, "<value>")}`),
    ...command.commands.flatMap((child) => commandLines(child, words)),
  ];
}

function toolLines({ name, inputSchema: { properties, required = [] } }) {
  const argument = ([key, { description, ...schema }]) => `${name} ${key}: ${JSON.stringify(schema)}`;
  return [`${name}(${required})`, ...Object.entries(properties).map(argument)];
}

/** All that a program can be written against, one promise to a line. */
export async function currentSurface() {
  const { exports, bin } = JSON.parse(read("package.json"));
  const modules = Object.entries(exports)
    .map(([entry, target]) => [entry, target.default ?? target])
    .filter(([entry, file]) => file.endsWith(".js") && !entry.includes("internal"));
  const names = async ([entry, file]) => Object.keys(await import(join(ROOT, file))).map((name) => `${entry} ${name}`);
  const { client } = await connectAgent({ cwd: tempDir() });
  const sources = readdirSync(join(ROOT, "src"), { recursive: true }).filter((file) => /(?<!test)\.ts$/.test(file));
  const variables = sources.flatMap((file) => read(`src/${file}`).match(/(?<="|env\.)(MAPLE|AWS)_\w+(?=\W)/g) ?? []);
  return {
    bins: Object.keys(bin),
    exports: (await Promise.all(modules.map(names))).flat(),
    types: read("src/index.ts").match(/\b[A-Z]\w+/g),
    commands: commandLines(createProgram()),
    tools: (await client.listTools()).tools.flatMap(toolLines),
    variables: [...new Set(variables)].sort(),
  };
}
