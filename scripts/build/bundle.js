import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "tsdown";

const bundledPackages = new Set();

const recordPackages = {
  name: "record-packages",
  generateBundle(_options, output) {
    for (const chunk of Object.values(output)) {
      if (/\.d\.ts$/.test(chunk.fileName)) continue;
      for (const id of chunk.moduleIds ?? []) {
        const folder = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id.replaceAll("\\", "/"))?.[0];
        if (folder && existsSync(join(folder, "package.json"))) bundledPackages.add(folder);
      }
    }
  },
};

export const NODE_BUNDLE = {
  platform: "node",
  target: "node20.19",
  // Bundled CommonJS libraries use __filename.
  shims: true,
  deps: { onlyBundle: false, neverBundle: [/^(vite|webpack|next)(\/|$)/] },
  inputOptions: { resolve: { mainFields: ["module", "main"] } },
};

/** Runs tsdown with the project's defaults, and gives the output's chunks. */
export async function bundle({ plugins = [], ...options }) {
  const results = await build({
    config: false,
    clean: false,
    dts: false,
    logLevel: "warn",
    fixedExtension: false,
    report: false,
    checks: { pluginTimings: false, legacyCjs: false },
    deps: { onlyBundle: false },
    plugins: [...plugins, recordPackages],
    ...options,
  });
  return results.flatMap((result) => result.chunks);
}

/** Writes `.build/<file>.js`, a module of one constant, for browser code that Node code hands out as text. */
export function embed(file, name, value) {
  mkdirSync(".build", { recursive: true });
  writeFileSync(`.build/${file}.js`, `export const ${name} = ${JSON.stringify(value)};\n`);
}

/** The licence of every library that went into a bundle so far. */
export function writeNotices(file) {
  const notices = [...bundledPackages].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const texts = readdirSync(folder)
      .filter((entry) => /^(licen[cs]e|notice)/i.test(entry))
      .map((entry) => readFileSync(join(folder, entry), "utf8").replaceAll("\r\n", "\n").trim());
    return [`${name} ${version} (${license})`, ...texts].join("\n\n");
  });
  writeFileSync(file, `${[...new Set(notices)].sort().join(`\n\n${"-".repeat(72)}\n\n`)}\n`);
}
