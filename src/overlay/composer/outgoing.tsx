import { useEffect, useState } from "preact/hooks";
import type { CommentDraft } from "../state/drafts.ts";
import { isPublic, postBodyOf } from "../state/post-body.ts";
import { showOutgoing } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { useStyles } from "../ui/use-styles.ts";
import { DraftImage } from "./draft-image.tsx";
import { outgoingStyles } from "./outgoing-styles.ts";

const TO_PUBLIC =
  "The repository is public, so anybody can read the text below. What you typed into the page is left out of it. Pictures are kept apart, and are not public.";
const TO_TEAM = "Everybody who can read this review will see it, and so will the coding agent.";
const TO_UNKNOWN =
  "Maple cannot yet tell who will read this. If the repository is public, it also leaves out what you typed into the page.";

async function describe(draft: CommentDraft) {
  const toPublic = await isPublic().catch(() => undefined);
  // The pictures are shown themselves, and have no keys until they are uploaded.
  const { attachments, ...posted } = await postBodyOf(draft, toPublic === true);
  const sent = draft.moves ? { anchor: posted.anchor, context: posted.context } : posted;
  const known = toPublic ? TO_PUBLIC : TO_TEAM;
  return { readers: toPublic === undefined ? TO_UNKNOWN : known, json: JSON.stringify(sent, null, 2) };
}

/** Shows all that a draft will send: its pictures, and the very text that is posted. */
export function Outgoing({ draft }: { draft: CommentDraft }) {
  useStyles(outgoingStyles);
  const [shown, setShown] = useState<{ readers: string; json: string }>();
  const close = () => showOutgoing(false);
  useEffect(() => void describe(draft).then(setShown), [draft]);
  useEffect(() => close, []);
  return (
    <Card label="What will be sent" kind="outgoing wide" modal onClose={close}>
      <div class="head">
        <h2>What will be sent</h2>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: so that the keyboard can scroll it */}
      <section class="body" tabIndex={0} aria-label="The comment">
        <p>{shown?.readers} Your name and the time are added.</p>
        {draft.capturing && <p class="note">The screenshot is still being taken.</p>}
        {draft.pictures.map(({ id, source }) => (
          <div class="thumbnail" key={id}>
            <DraftImage id={id} label={source === "capture" ? "The screenshot" : "The picture"} />
          </div>
        ))}
        <pre>{shown?.json}</pre>
      </section>
      <div class="foot">
        <span class="grow" />
        <Button kind="primary" onClick={close}>
          Close
        </Button>
      </div>
    </Card>
  );
}
