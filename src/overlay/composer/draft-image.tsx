import { useEffect, useState } from "preact/hooks";
import type { PictureSubject } from "../../review/close-up.ts";
import { blobOf } from "../state/drafts.ts";
import { Picture } from "../ui/picture.tsx";

/** One of a draft's pictures, which a reload or another tab may have left in the browser's storage. */
export function DraftImage({ id, ...shown }: { id: string; label: string; subject?: PictureSubject | undefined }) {
  const [blob, setBlob] = useState<Blob>();
  useEffect(() => void blobOf(id).then(setBlob), [id]);
  return <Picture blob={blob} {...shown} />;
}
