/**
 * Waits for a canvas to be encoded. Chromium does that only in the idle time after a frame, and after a key press it
 * stalls for up to seven seconds if no frame comes. So frames are asked for meanwhile.
 */
export function withFrames<T>(encoding: Promise<T>): Promise<T> {
  let frame: number;
  const next = () => {
    frame = requestAnimationFrame(next);
  };
  next();
  return encoding.finally(() => cancelAnimationFrame(frame));
}

export const pngOf = (canvas: HTMLCanvasElement) => withFrames(new Promise<Blob | null>((done) => canvas.toBlob(done)));
