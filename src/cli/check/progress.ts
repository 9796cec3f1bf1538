import { printable } from "../../review/describe.ts";

/** Says on stderr what is being checked: in one line that changes on a terminal, and once for each page in a log. */
export function showProgress(): { say(message: string): void; end(): void } {
  const { stderr } = process;
  const isTerminal = stderr.isTTY && process.env.TERM !== "dumb";
  let lastSubject = "";
  function clear() {
    stderr.cursorTo(0);
    stderr.clearLine(0);
  }
  return {
    say(message) {
      const line = printable(`Checking ${message}`);
      if (isTerminal) {
        clear();
        stderr.write(line.slice(0, (stderr.columns || 80) - 1));
        return;
      }
      const [subject = ""] = line.split(": ");
      if (subject !== lastSubject) console.error(subject);
      lastSubject = subject;
    },
    end: () => isTerminal && clear(),
  };
}
