import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Answer } from "../agent/answer.ts";
import { commentContext } from "../agent/context.ts";
import { picturesToSave, storedPictures } from "../agent/pictures.ts";
import { createReceipts } from "../agent/receipts.ts";
import { MapleError, messageOf } from "../review/error.ts";
import { noteEvent } from "../work/run/events.ts";
import { type JsonFlag, printAnswer } from "./answer.ts";
import { commentPage } from "./comment-view.ts";
import { HELD_HINT, withMarks } from "./marks.ts";

interface Options extends JsonFlag {
  branch?: string;
  out?: string;
  view?: boolean;
  baseUrl?: string;
}

async function savePictures({ images = [] }: Answer, folder: string, name: string): Promise<string[]> {
  try {
    await mkdir(folder, { recursive: true });
    const stored = images.filter(({ isCloseUp }) => !isCloseUp);
    return await Promise.all(
      images.map(async (image) => {
        const { bytes, contentType, isCloseUp } = image;
        const which = isCloseUp ? "close-up" : stored.indexOf(image) + 1;
        // An id comes from the store, where anybody who may comment can write one.
        const file = resolve(folder, `${name.replace(/[^\w-]/g, "_")}-${which}.${contentType.slice("image/".length)}`);
        await writeFile(file, bytes);
        return file;
      }),
    );
  } catch (cause) {
    const problem = `The pictures cannot be saved in ${folder} (${messageOf(cause)}).`;
    throw new MapleError("cannot_write", { problem, fix: "Name another folder with --out.", cause });
  }
}

export async function show(name: string, options: Options): Promise<void> {
  const viewer = options.view || options.baseUrl ? await import("./view.ts") : undefined;
  const out = options.out && resolve(options.out);
  await printAnswer(
    options,
    async (opened, run) => {
      const { project, marks } = withMarks(opened);
      const loadPictures = options.out || viewer ? picturesToSave : storedPictures;
      const context = await commentContext(project, { id: name, branch: options.branch }, loadPictures);
      const { id } = context.json.comment;
      const marked = (await marks())(id);
      if (run) {
        noteEvent(run, { type: "called", action: viewer ? "view" : "read", id });
        await createReceipts(run.root).noteRead([context.stored]);
      }
      const view = await viewer?.viewOnce(project, id, options.baseUrl);
      const folder = out ?? (view && (await mkdtemp(join(tmpdir(), "maple-view-"))));
      const pictures = folder
        ? [...(await savePictures(context, folder, id)), ...(view ? await savePictures(view, folder, `${id}-now`) : [])]
        : undefined;
      const unsaved = !pictures && context.images?.length ? ["It has a screenshot: --out <folder> saves it."] : [];
      return {
        json: { ...context.json, ...marked, view: view?.json, pictures },
        hints: [...context.hints, ...(view?.hints ?? []), ...unsaved, ...(marked.held ? [HELD_HINT] : [])],
      };
    },
    ({ view, pictures, ...context }) =>
      [commentPage(context), view && viewer?.viewPage(view), pictures?.join("\n")].filter(Boolean).join("\n\n"),
  );
}
