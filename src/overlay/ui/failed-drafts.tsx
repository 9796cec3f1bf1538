import { shorten } from "../../review/shorten.ts";
import { removePicture } from "../composer/pictures.tsx";
import { openPin } from "../pins/actions.ts";
import { type CommentDraft, held } from "../state/drafts.ts";
import { failures, send } from "../state/send.ts";
import { Button } from "./button.tsx";
import { canSend } from "./text-box.tsx";

/** The panel lists the others. */
const MAX_SHOWN = 3;
const EXCERPT_CHARS = 30;

/** Says which of the held drafts stayed behind, and why. */
export function FailedDrafts() {
  const failed = held.value.filter(({ id }) => failures.value[id]);
  return (
    <>
      {failed.slice(0, MAX_SHOWN).map(({ id, body }) => (
        <div class="notice" role="status" key={id}>
          <span>
            <b>{shorten(body.trim(), EXCERPT_CHARS) || "Draft"}</b>: {failures.value[id]}
          </span>
          <Button kind="link" onClick={() => openPin(id)}>
            Open
          </Button>
        </div>
      ))}
    </>
  );
}

/** The way out for a draft whose pictures did not go up. A comment loses its pictures by no other. */
export function SendWithoutPictures({ draft: { id, body, pictures } }: { draft: CommentDraft }) {
  if (!canSend(body) || pictures.every(({ attachment }) => attachment)) return null;
  function sendWords() {
    for (const picture of pictures) removePicture(id, picture);
    send([id]);
  }
  return (
    <Button kind="link" onClick={sendWords}>
      Send without pictures
    </Button>
  );
}
