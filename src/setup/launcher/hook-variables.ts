/** The variables that a hook's command sets, by name. */
export interface HookVariables {
  /** Plain text, to be passed to the launcher as arguments. */
  values: Record<string, string>;
  /** The assignments before the command, as in `NAME=$(…) node …`. Each is kept as written, quotes and all. */
  leading: Record<string, string>;
  /** The assignments among the launcher's arguments, also as written. */
  trailing: Record<string, string>;
}

const DOUBLE_QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const SINGLE_QUOTED = "'[^']*'";
const SUBSTITUTION = String.raw`\$\([^)]*\)`;
const UNQUOTED_CHARACTER = String.raw`[^\s"'(;]`;
const SHELL_WORD = new RegExp(
  `(?:${[DOUBLE_QUOTED, SINGLE_QUOTED, SUBSTITUTION, UNQUOTED_CHARACTER].join("|")})+`,
  "g",
);

/** `process.env.NAME='value'`, in a command that is a whole program for `node -e`. */
const INLINE_ASSIGNMENT = /process\.env\.(?<name>\w+)\s*=\s*'(?<value>[^']*)'/g;

const assignedName = (word: string) => /^["']?(?<name>\w+)=/.exec(word)?.groups?.name;

function assignmentsAmong(words: readonly string[]): Record<string, string> {
  const assignments: Record<string, string> = {};
  for (const word of words) {
    const name = assignedName(word);
    if (name) assignments[name] = word;
  }
  return assignments;
}

function inlineValues(command: string): Record<string, string> {
  const values: Record<string, string> = {};
  for (const { groups: { name = "", value = "" } = {} } of command.matchAll(INLINE_ASSIGNMENT)) {
    values[name] = value.replace(/\\u([0-9a-f]{4})/gi, (_match, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  }
  return values;
}

/** Reads the variables of a hook that is already set up, so that `init` can keep them when it rewrites the command. */
export function readHookVariables(command: string): HookVariables {
  const words = command.match(SHELL_WORD) ?? [];
  const programAt = words.findIndex((word) => word !== "env" && !assignedName(word));
  const binAt = words.findLastIndex((word) => word.includes("maple-stop-hook"));
  return {
    values: inlineValues(command),
    leading: assignmentsAmong(words.slice(0, programAt)),
    trailing: assignmentsAmong(words.slice(binAt + 1)),
  };
}
