/** For each socket or worker that has a message waiting, the end of its line. */
const lines = new WeakMap<object, Promise<void>>();

/** Sends when everything before it on the channel is decided, and it is allowed itself. With neither, at once. */
export function sendInOrder(channel: object, send: () => void, answer?: Promise<boolean>): void {
  const before = lines.get(channel);
  if (!before && !answer) {
    send();
    return;
  }
  const done = Promise.all([answer ?? true, before])
    .then(([allowed]) => {
      if (lines.get(channel) === done) lines.delete(channel);
      if (allowed) send();
    })
    // The page's call has long returned, so its failure can only be reported, and must not stop the line.
    .catch(reportError);
  lines.set(channel, done);
}

export const hasLine = (channel: object) => lines.has(channel);
