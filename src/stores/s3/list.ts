import { refusalOf, type S3Refusal } from "./refusal.ts";

interface BucketEntry {
  /** Without the prefix that the bucket's address has. */
  key: string;
  versionId: string | undefined;
  bytes: number;
  /** Whether this is the mark of a deletion, and holds no picture. */
  isMarker: boolean;
}

const LISTINGS = {
  objects: { query: "list-type=2", root: "ListBucketResult" },
  versions: { query: "versions=", root: "ListVersionsResult" },
};

// Keys of ours, version ids and continuation tokens hold nothing that XML escapes, so no parser is needed.
const textOf = (xml: string, tag: string) => new RegExp(`<${tag}>([^<]*)</${tag}>`).exec(xml)?.[1];

function entriesOf(xml: string): BucketEntry[] {
  return [...xml.matchAll(/<(Contents|Version|DeleteMarker)>(.*?)<\/\1>/gs)].map(([, kind, entry = ""]) => ({
    key: textOf(entry, "Key")?.split("/").at(-1) ?? "",
    versionId: textOf(entry, "VersionId"),
    bytes: Number(textOf(entry, "Size") ?? 0),
    isMarker: kind === "DeleteMarker",
  }));
}

/** An address does not say whether its host or its first folder names the bucket. The likelier comes first. */
function bucketsOf(address: string): { bucket: string; folder: string }[] {
  const { origin, hostname, pathname } = new URL(address);
  const parts = pathname.split("/").filter(Boolean);
  const folderOf = (names: string[]) => names.map((name) => `${decodeURIComponent(name)}/`).join("");
  const inHost = { bucket: `${origin}/`, folder: folderOf(parts) };
  if (parts.length === 0) return [inHost];
  const inPath = { bucket: `${origin}/${parts[0]}`, folder: folderOf(parts.slice(1)) };
  return /\.s3[.-]/.test(hostname) ? [inHost, inPath] : [inPath, inHost];
}

/** Gives a function that lists what has a prefix under a bucket's address, or says how that was refused. */
export function lister(address: string, get: (url: string) => Promise<Response | undefined>) {
  async function listAt(url: string, root: string): Promise<BucketEntry[] | S3Refusal> {
    const entries: BucketEntry[] = [];
    // Versions are listed for one key, which never has a thousand, so only a list of objects goes on.
    for (let next = ""; ; ) {
      const response = await get(url + next);
      if (!response?.ok) return refusalOf(response);
      const xml = await response.text();
      if (!xml.includes(`<${root}`)) return { status: response.status, code: "with no list" };
      entries.push(...entriesOf(xml));
      const token = textOf(xml, "IsTruncated") === "true" && textOf(xml, "NextContinuationToken");
      if (!token) return entries;
      next = `&continuation-token=${encodeURIComponent(token)}`;
    }
  }

  return async (kind: keyof typeof LISTINGS, prefix: string): Promise<BucketEntry[] | S3Refusal> => {
    const { query, root } = LISTINGS[kind];
    let refusal: S3Refusal | undefined;
    for (const { bucket, folder } of bucketsOf(address)) {
      const answer = await listAt(`${bucket}?${query}&prefix=${encodeURIComponent(folder + prefix)}`, root);
      if (Array.isArray(answer)) return answer;
      refusal ??= answer;
    }
    return refusal ?? [];
  };
}
