import type { Project } from "../storage/registry.ts";

export const BYTES_PER_MB = 1_000_000;
/** About ten thousand screenshots. */
export const DEFAULT_QUOTA_MB = 2_000;

/** Words are comments with their replies, anchors and contexts. */
export type Matter = "pictures" | "words";

/** As a refusal calls them. */
export const NOUNS = { pictures: "pictures", words: "comments" } satisfies Record<Matter, string>;

/** How many bytes a project holds now. It goes through all that is stored, so it is not for every request. */
export type Measure = (project: Project, matter: Matter) => Promise<number>;

interface ProjectUsage {
  usedBytes: number;
  pictureBytes: number;
  wordBytes: number;
  quotaBytes: number;
}

export const quotaBytesOf = ({ quotaMb = DEFAULT_QUOTA_MB }: Project) => quotaMb * BYTES_PER_MB;

/** What a project holds now. Throws if its bucket cannot be listed. */
export async function usageOf(storage: { measure: Measure }, project: Project): Promise<ProjectUsage> {
  const [pictureBytes, wordBytes] = await Promise.all([
    storage.measure(project, "pictures"),
    storage.measure(project, "words"),
  ]);
  return { usedBytes: pictureBytes + wordBytes, pictureBytes, wordBytes, quotaBytes: quotaBytesOf(project) };
}

const inMb = (bytes: number) => `${(bytes / BYTES_PER_MB).toLocaleString("en", { maximumFractionDigits: 1 })} MB`;

export function describeUsage({ usedBytes, pictureBytes, quotaBytes }: ProjectUsage): string {
  const stores = `It stores ${inMb(usedBytes)} of its ${inMb(quotaBytes)}, with ${inMb(pictureBytes)} in pictures.`;
  return quotaBytes - usedBytes >= BYTES_PER_MB ? stores : `${stores} A picture that does not fit is refused.`;
}
