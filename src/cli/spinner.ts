const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 80;
/** Anything quicker is over before a spinner would help. */
const QUIET_FRAMES = 5;

/** Waits for a result, with a spinner on stderr if that is a terminal and the wait is long. */
export async function withSpinner<T>(label: string, work: Promise<T>): Promise<T> {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === "dumb") return work;
  let frame = -QUIET_FRAMES;
  const timer = setInterval(() => {
    if (++frame >= 0) stderr.write(`\r${FRAMES[frame % FRAMES.length]} ${label}\r`);
  }, FRAME_MS);
  try {
    return await work;
  } finally {
    clearInterval(timer);
    if (frame >= 0) stderr.clearLine(0);
  }
}
