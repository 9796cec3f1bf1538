import { useLayoutEffect, useRef } from "preact/hooks";
import { closeUp, type PictureSubject } from "../../review/close-up.ts";

interface Props {
  blob: Blob | undefined;
  label: string;
  subject?: PictureSubject | undefined;
}

/** Fills its parent. It is a canvas, because a strict CSP refuses an image with a blob: or data: address. */
export function Picture({ blob, label, subject }: Props) {
  const ref = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const canvas = ref.current as HTMLCanvasElement;
    if (!blob) return;
    createImageBitmap(blob).then(
      (bitmap) => {
        canvas.width = canvas.clientWidth * devicePixelRatio;
        canvas.height = canvas.clientHeight * devicePixelRatio;
        const { x, y, width, height } = closeUp(bitmap, canvas, subject);
        const context = canvas.getContext("2d") as CanvasRenderingContext2D;
        context.imageSmoothingQuality = "high";
        // WebKit draws nothing from a part that reaches outside the picture, so all of it is drawn, scaled and moved.
        context.scale(canvas.width / width, canvas.height / height);
        context.drawImage(bitmap, -x, -y);
        bitmap.close();
      },
      () => canvas.setAttribute("aria-label", `${label}, which cannot be shown`),
    );
  }, [blob, label]);
  return <canvas ref={ref} role="img" aria-label={label} />;
}
