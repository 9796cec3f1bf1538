import { useEffect, useState } from "preact/hooks";
import type { PictureSubject } from "../../review/close-up.ts";
import { blobOf, PICTURE_LOST } from "../state/drafts.ts";
import { Picture } from "../ui/picture.tsx";

/** One of a draft's pictures, which a reload or another tab may have left in the browser's storage. */
export function DraftImage({ id, ...shown }: { id: string; label: string; subject?: PictureSubject | undefined }) {
  const [blob, setBlob] = useState<Blob | null>();
  useEffect(() => void blobOf(id).then((kept) => setBlob(kept ?? null)), [id]);
  if (blob === null) return <p class="note">{PICTURE_LOST}</p>;
  return <Picture blob={blob} {...shown} />;
}
