import { signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";
import type { PictureSubject } from "../../review/close-up.ts";
import type { Attachment } from "../../review/comment.ts";
import { request } from "../state/request.ts";
import { Card } from "../ui/card.tsx";
import { IconButton } from "../ui/icon.tsx";
import { Picture } from "../ui/picture.tsx";

/** One picture, or a before and an after, shown large. */
interface Enlargement {
  picture: Attachment;
  after?: Attachment;
}

export const enlarged = signal<Enlargement>();

export function enlarge(enlargement: Enlargement | undefined): void {
  enlarged.value = enlargement;
}

/** The original Maple's pictures are on GitHub's site, where only a link can reach them. */
const isLink = ({ connector }: Attachment) => connector === "github";

interface Props {
  attachment: Attachment;
  subject?: PictureSubject | undefined;
}

function Stored({ attachment: { key }, label, subject }: Props & { label: string }) {
  const [blob, setBlob] = useState<Blob | null>();
  useLayoutEffect(() => {
    // The picture is fetched, since an image element could not send a team server's or a bridge's credential.
    request("GET", `/media/${encodeURIComponent(key)}`)
      .then((response) => response.blob())
      .then(setBlob, () => setBlob(null));
  }, [key]);
  if (blob) return <Picture blob={blob} label={label} subject={subject} />;
  return (
    <p class="picture-placeholder">{blob === null ? "This picture could not be loaded." : "Loading the picture…"}</p>
  );
}

export function Attached({ attachment, subject }: Props) {
  const kind = attachment.source === "offered" ? "picture" : "screenshot";
  const name = attachment.suggested ? "page as suggested" : kind;
  if (isLink(attachment)) {
    const href = `https://github.com/user-attachments/assets/${encodeURIComponent(attachment.key)}`;
    return (
      <a class="link" href={href} target="_blank" rel="noopener noreferrer">
        See the {name} on GitHub
      </a>
    );
  }
  return (
    <div class="thumbnail">
      <button type="button" aria-label={`Enlarge the ${name}`} onClick={() => enlarge({ picture: attachment })}>
        <Stored attachment={attachment} label={`The ${name}`} subject={name === "picture" ? undefined : subject} />
        {attachment.suggested && <span>Suggested</span>}
      </button>
    </div>
  );
}

type Pair = Pick<Props, "subject"> & { before?: Attachment; after: Attachment; large?: boolean };

export function BeforeAndAfter({ before, after, subject, large }: Pair) {
  const [dividerPercent, setDividerPercent] = useState(50);
  if (!before || isLink(before) || isLink(after)) return <Attached attachment={after} subject={subject} />;
  return (
    <div class="compare" style={`--divider-position: ${dividerPercent}%`}>
      <div>
        <Stored attachment={before} label="Before" subject={subject} />
      </div>
      <div class="after">
        <Stored attachment={after} label="After" subject={subject} />
      </div>
      <i class="divider" />
      <span aria-hidden="true">Before</span>
      <span aria-hidden="true">After</span>
      <input
        type="range"
        aria-label="Before and after"
        aria-valuetext={`${dividerPercent}% before`}
        value={dividerPercent}
        onInput={(event) => setDividerPercent(event.currentTarget.valueAsNumber)}
      />
      {!large && <IconButton name="region" label="Enlarge both" onClick={() => enlarge({ picture: before, after })} />}
    </div>
  );
}

export function Viewer({ picture, after }: Enlargement) {
  const title = after ? "Before and after" : "Picture";
  const close = () => enlarge(undefined);
  return (
    <Card label={title} kind="viewer wide" modal onClose={close}>
      <div class="head">
        <h2 class="grow">{title}</h2>
        <IconButton name="close" label="Close the picture" onClick={close} />
      </div>
      <div class="body">
        {after ? (
          <BeforeAndAfter before={picture} after={after} large />
        ) : (
          <div class="whole-picture">
            <Stored attachment={picture} label="The picture, enlarged" />
          </div>
        )}
      </div>
    </Card>
  );
}
