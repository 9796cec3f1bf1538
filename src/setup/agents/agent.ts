import type { Env } from "../../config/variables.ts";
import type { Table } from "../edit/format.ts";
import type { Leniency } from "../edit/json.ts";

/** A coding agent: where it keeps its settings, and how it starts what they name. */
export interface Agent {
  /** As `--agent` takes it. */
  id: string;
  name: string;
  /** Files or folders that show that a project, or a home folder, uses it. */
  signs: string[];
  skillsFolder: string;
  server: {
    file: string;
    /** The key that holds the servers, by name. */
    key: string;
    /** Read by `doctor` alone, relative to the home folder. */
    userFile?: string;
    /** What the agent's own parser fails on in that file. */
    refuses?: Leniency[];
    /** Settings of a new entry beside its command. */
    defaults?: Table;
    /**
     * How the server's command names the project's folder: a variable of the agent's, or "." if the agent always
     * starts it there. Without this, the command searches upwards from the working folder.
     */
    projectFolder?: string;
    /** Set if the agent may start the server in a folder that has nothing to do with the project. */
    startsOutsideProject?: boolean;
  };
  hook: {
    file: string;
    /** Every file that may hold the hook, the most particular first. A leading `~/` is the home folder. */
    sources: string[];
    event: string;
    /** How the hook's command names the project's folder. See `server.projectFolder`. */
    projectFolder?: string;
    /** Set if the agent leaves the variables in a hook's command for the shell to expand. */
    expandedByShell?: boolean;
    /** Whether hooks stand in groups: `[{ hooks: [hook] }]`. */
    grouped: boolean;
    /** Settings of a new hook beside its command. */
    defaults: Table;
    /** Set where `timeout` is not in seconds. */
    timeoutUnitMs?: number;
    /** Set where the agent would not understand the answer that Claude Code gets. */
    ownDialect?: boolean;
    /** Keys that the file needs at its top. */
    fileDefaults?: Table;
    /** Set where a hook, too, gets a token only if its `env` names it. */
    namesToken?: boolean;
    /** A stop as the agent reports it. */
    payload(stop: { session: string; cwd: string }): Table;
  };
  /** How its settings name a variable of the shell. Without this, a server lists names in `env_vars`. */
  reference?(name: string): string;
  /** A setting as the agent passes it on, with its variables put in. */
  expand(text: string, env: Env, root: string): string;
  /** Whether a server gets this variable of the shell without asking for it. */
  inherits(name: string): boolean;
  /** What is left to do in the agent once the files are written. */
  firstUse: string;
}

/** Long enough for the hook's own limit of 15 s, after a slow start. */
export const HOOK_TIMEOUT_SECONDS = 30;

/** `${NAME}` and `${NAME:-default}`. One that is unset and has no default stays as it is. */
export function expandShellStyle(text: string, env: Env): string {
  return text.replace(
    /\$\{(\w+)(?::-([^}]*))?\}/g,
    (literal, name, fallback) => env[name] || (fallback ?? env[name] ?? literal),
  );
}

/** `${env:NAME}` and `${workspaceFolder}`, as the editors have them. */
export function expandEditorStyle(text: string, env: Env, root: string): string {
  return text.replace(/\$\{(?:env:(\w+)|workspaceFolder)\}/g, (_literal, name) => (name ? (env[name] ?? "") : root));
}
