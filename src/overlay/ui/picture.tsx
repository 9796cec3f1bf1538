import { useLayoutEffect, useRef } from "preact/hooks";

/** A canvas, because a strict CSP allows an image neither a blob: nor a data: address. */
export function Picture({ blob, label }: { blob: Blob | undefined; label: string }) {
  const ref = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const canvas = ref.current as HTMLCanvasElement;
    if (!blob) return;
    createImageBitmap(blob).then(
      (bitmap) => {
        Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
        canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
        bitmap.close();
      },
      () => canvas.setAttribute("aria-label", `${label}, which cannot be shown`),
    );
  }, [blob, label]);
  return <canvas ref={ref} role="img" aria-label={label} />;
}
