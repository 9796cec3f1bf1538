import { chmod, mkdir, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod/mini";
import type { NamedFinding } from "../../check/finding.ts";
import { conditionSchema, tracesSchema } from "../../review/finding.ts";
import { wideHash } from "../../review/quick-hash.ts";
import { createFolder, homeFor } from "../../stores/file/folder.ts";
import type { Checkout } from "../session.ts";
import type { Dismissal } from "./dismissed.ts";
import { whereOf } from "./report.ts";
import { withoutPagesWords } from "./wordless.ts";

// What checks leave on this machine: pictures, what `--dismiss` needs, and what a page had before an agent's edits.

const KEEP_MS = 7 * 24 * 3_600_000;
const FINDING_ID = /^[\da-f]{8}$/;

const baselineSchema = z.array(
  z.object({ traces: tracesSchema, facets: z.array(z.string()), conditions: z.array(conditionSchema) }),
);

export type Baseline = z.infer<typeof baselineSchema>;

/** No branch's folder begins with a dot. */
const folderOf = ({ folder }: Checkout) => join(homeFor(folder), ".checks");

/** Makes the folder, which only this account can read, and clears away what is old. */
export async function openChecksFolder(checkout: Checkout): Promise<string> {
  const folder = folderOf(checkout);
  await createFolder(homeFor(checkout.folder), folder);
  await chmod(folder, 0o700);
  async function sweep(name: string) {
    if ((await stat(join(folder, name))).mtimeMs < Date.now() - KEEP_MS) await rm(join(folder, name));
  }
  await Promise.allSettled((await readdir(folder)).map(sweep));
  return folder;
}

/** Saves each finding's picture, and gives the paths by id. */
export async function savePictures(folder: string, findings: NamedFinding[]): Promise<Map<string, string>> {
  await mkdir(folder, { recursive: true });
  const paths = new Map<string, string>();
  for (const { id, picture } of findings) {
    if (!picture) continue;
    const path = join(folder, `${id}.${picture.contentType === "image/png" ? "png" : "jpg"}`);
    await writeFile(path, picture.bytes);
    paths.set(id, path);
  }
  return paths;
}

export async function keepForDismissal(folder: string, findings: NamedFinding[]): Promise<void> {
  // The file of dismissals is committed, and a page may have shown somebody's own data.
  for (const finding of findings.map(withoutPagesWords)) {
    const { id, rule, message, traces } = finding;
    const dismissal: Dismissal = { id, rule, message, where: whereOf(finding), traces: { ...traces, spot: [] } };
    await writeFile(join(folder, `${id}.json`), JSON.stringify(dismissal));
  }
}

const readJson = (file: string) =>
  readFile(file, "utf8")
    .then(JSON.parse)
    .catch(() => undefined);

export async function keptDismissal(checkout: Checkout, id: string): Promise<Dismissal | undefined> {
  return FINDING_ID.test(id) ? readJson(join(folderOf(checkout), `${id}.json`)) : undefined;
}

const baselineFile = (checkout: Checkout, name: string) => join(folderOf(checkout), `page-${wideHash(name)}.json`);

export async function readBaseline(checkout: Checkout, name: string): Promise<Baseline | undefined> {
  return baselineSchema.safeParse(await readJson(baselineFile(checkout, name))).data;
}

export function writeBaseline(checkout: Checkout, name: string, findings: Baseline): Promise<void> {
  const baseline = findings.map(({ traces, facets, conditions }) => ({ traces, facets, conditions }));
  return writeFileAtomic(baselineFile(checkout, name), JSON.stringify(baseline));
}
