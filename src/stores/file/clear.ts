import { readdir, rm } from "node:fs/promises";
import { join, parse } from "node:path";
import { attachmentsBeyond, type Comment } from "../../review/comment.ts";
import { readDocument } from "./document.ts";
import { branchFolder, branchFolders, COMMENTS_FILE } from "./folder.ts";
import { fileMedia } from "./media.ts";
import { updateDocument } from "./write.ts";

/** What is to be deleted from one folder. */
export interface Clearing {
  folder: string;
  /** Undefined for the whole folder. Otherwise it holds other branches too, which stay. */
  only: string[] | undefined;
  comments: Comment[];
  approvals: number;
  /** Their keys. */
  pictures: string[];
  isDamaged: boolean;
}

async function clearingOf(folder: string, branches: readonly string[] | undefined): Promise<Clearing> {
  // Nobody can say whose a damaged file is, so it goes only with all the others.
  const document = await readDocument(join(folder, COMMENTS_FILE)).catch((error) => {
    if (branches) throw error;
  });
  const { comments = [], approvals = [] } = document ?? {};
  const goes = ({ branch }: { branch: string }) => branches?.includes(branch) ?? true;
  const [going, staying] = [comments.filter(goes), comments.filter((comment) => !goes(comment))];
  const isWhole = [...comments, ...approvals].every(goes);
  const inFolder = (await readdir(join(folder, "media")).catch(() => [])).map((name) => parse(name).name);
  const shown = attachmentsBeyond(going, staying).map(({ key }) => key);
  return {
    folder,
    only: isWhole ? undefined : branches?.slice(),
    comments: going,
    approvals: approvals.filter(goes).length,
    pictures: [...new Set([...shown, ...(isWhole ? inFolder : [])])],
    isDamaged: !document,
  };
}

/** What clearing these branches, or else all of them, would delete. */
export async function planClearing(home: string, branches?: readonly string[]): Promise<Clearing[]> {
  const folders = branches
    ? [...new Set(branches.map((branch) => branchFolder(home, branch)))]
    : await branchFolders(home);
  const all = await Promise.all(folders.map((folder) => clearingOf(folder, branches)));
  return all.filter(
    ({ comments, approvals, pictures, isDamaged }) => isDamaged || comments.length + approvals + pictures.length > 0,
  );
}

export async function clearFolder(home: string, { folder, only, pictures }: Clearing): Promise<void> {
  if (only) {
    const stays = ({ branch }: { branch: string }) => !only.includes(branch);
    await updateDocument(home, folder, ({ comments, approvals }) => ({
      review: { comments: comments.filter(stays), approvals: approvals.filter(stays) },
    }));
  } else await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  const media = fileMedia(home);
  for (const key of pictures) await media.remove("", key);
}
