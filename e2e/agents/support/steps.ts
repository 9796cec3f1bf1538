// What a scripted model can do in one turn. A step is `{ text }`, `{ tool, args }` or a whole `Response`, or a
// function that is given the request and returns one of those, perhaps later.

/** Answers in words, which ends the agent's turn. */
export const say = (text) => ({ text });

/** Calls one of Maple's tools, under whichever name the client offers it. */
export const maple = (name, args = {}) => ({ tool: new RegExp(`maple.*${name}$`), args });

const byClient = (steps) => (request) => steps[request.client];

/** Runs a command with the client's own shell tool. */
export const shell = (command) =>
  byClient({
    claude: { tool: /^Bash$/, args: { command } },
    codex: { tool: /^exec_command$/, args: { cmd: command } },
    gemini: { tool: /^run_shell_command$/, args: { command } },
  });

/** Reads a file with the client's own tool. Claude Code edits only a file that it has read. */
export const read = (file) =>
  byClient({
    claude: { tool: /^Read$/, args: { file_path: file } },
    codex: { tool: /^exec_command$/, args: { cmd: `cat '${file}'` } },
    gemini: { tool: /^read_file$/, args: { file_path: file } },
  });

/** Replaces one whole line of a file with the client's own tool for edits. */
export function edit(file, before, after) {
  const replacement = { file_path: file, old_string: before, new_string: after };
  const patch = ["*** Begin Patch", `*** Update File: ${file}`, "@@", `-${before}`, `+${after}`, "*** End Patch"];
  return byClient({
    claude: { tool: /^Edit$/, args: replacement },
    // Codex takes this command for itself, and applies the patch without a shell.
    codex: { tool: /^exec_command$/, args: { cmd: `apply_patch <<'PATCH'\n${patch.join("\n")}\nPATCH` } },
    gemini: { tool: /^replace$/, args: { ...replacement, instruction: "Replace the line." } },
  });
}
