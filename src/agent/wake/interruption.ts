import { createReadStream, statSync } from "node:fs";
import { text } from "node:stream/consumers";

/** What Claude Code and Codex write to a transcript when the person presses Esc. In quoted text, the quotes are escaped. */
const INTERRUPTION = /"text":"\[Request interrupted by user|"type":"turn_aborted"/;

const sizeOf = (file: string) => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

/**
 * No hook runs when a person interrupts a turn, but the client's transcript records it. Gives a function that says
 * whether that has happened since it was last asked, or since this call.
 */
export function interruptionsIn(transcript: string): () => Promise<boolean> {
  let read = sizeOf(transcript);
  return async () => {
    const start = read;
    read = sizeOf(transcript);
    return read > start && INTERRUPTION.test(await text(createReadStream(transcript, { start, end: read - 1 })));
  };
}
