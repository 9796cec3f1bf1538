import type { Env } from "../../config/variables.ts";
import type { Path, Table } from "../edit/format.ts";
import type { Leniency } from "../edit/json.ts";

/** A coding agent: where it keeps its settings, and how it starts the commands in them. */
export interface Agent {
  /** The name that `--agent` takes. */
  id: string;
  name: string;
  /** Files or folders whose presence in a project or a home folder shows that the agent is in use. */
  signs: string[];
  skillsFolder: string;
  server: {
    file: string;
    /** The key that holds the servers, by name. */
    key: string;
    /** The user's own server file, relative to the home folder. Only `doctor` reads it. */
    userFile?: string;
    /** The extensions of JSON that the agent cannot parse in its server file. */
    refuses?: Leniency[];
    /** The settings that a new entry gets besides its command. */
    defaults?: Table;
    /**
     * How the server's command names the project's folder: a variable of the agent's, or "." if the agent always
     * starts it there. Without this, the command searches upwards from the working folder.
     */
    projectFolder?: string;
    /** Set if the agent may start the server in a folder that has nothing to do with the project. */
    startsOutsideProject?: boolean;
    /** The shell's variables that the server needs in this agent alone. */
    variables?: string[];
  };
  hook: {
    file: string;
    /** Every file that may hold the hook, the most specific first. A leading `~/` is the home folder. */
    sources: string[];
    event: string;
    /** How the hook's command names the project's folder. See `server.projectFolder`. */
    projectFolder?: string;
    /** Set if the agent runs the main checkout's hook in a linked worktree, whose branch may have no launcher. */
    fromMainCheckout?: boolean;
    /** Set if the agent leaves the variables in a hook's command for the shell to expand. */
    expandedByShell?: boolean;
    /** Whether the file nests hooks in groups: `[{ hooks: [hook] }]`. */
    grouped: boolean;
    /** The settings that a new hook gets besides its command. */
    defaults: Table;
    /** The unit of `timeout`, if it is not seconds. */
    timeoutUnitMs?: number;
    /** Set if the agent would not understand the answer that Claude Code gets. */
    ownDialect?: boolean;
    /** Keys that the file needs at its top level. */
    fileDefaults?: Table;
    /** Whether the agent, started with the variables `shell`, hides this one from a hook whose `env` does not name it. */
    withholds?(name: string, shell: Env): boolean;
    /** What the agent sends to the hook when it stops. */
    payload(stop: { session: string; cwd: string }): Table;
  };
  /** What starts a turn when the agent is idle: a second hook, or the MCP server. Absent if nothing can. */
  wokenBy?: "hook" | "server";
  /** How a project lets the agent run the review's tools without asking. Absent if it has no setting for that. */
  approval?: {
    file: string;
    /** What the file still needs. A tool about which the user has made a choice is left as it is. */
    missing(data: Table, serverName: string): { path: Path; value: unknown }[];
    /** A sentence for the user about what that does and does not allow. */
    extent: string;
  };
  /** How its settings refer to a variable of the shell. If they cannot, the server lists names in `env_vars`. */
  reference?(name: string): string;
  /** Replaces the variables in a setting, as the agent does. */
  expand(text: string, env: Env, root: string): string;
  /** Whether a server gets this variable without asking for it, from an agent started with the variables `shell`. */
  inherits(name: string, shell: Env): boolean;
  /** What is left to do in the agent once the files are written. */
  firstUse: string;
}

/** Long enough for the hook's own limit of 15 s, after a slow start. */
export const HOOK_TIMEOUT_SECONDS = 30;

/** Expands `${NAME}` and `${NAME:-default}`. A variable that is unset and has no default is left as it is. */
export function expandShellStyle(text: string, env: Env): string {
  return text.replace(/\$\{(\w+)(?::-([^}]*))?\}/g, (literal, name: string, fallback: string | undefined) => {
    if (fallback === undefined) return env[name] ?? literal;
    return env[name] || fallback;
  });
}

/** Expands `${env:NAME}` and `${workspaceFolder}`, as Cursor and VS Code do. */
export function expandEditorStyle(text: string, env: Env, root: string): string {
  return text.replace(/\$\{(?:env:(\w+)|workspaceFolder)\}/g, (_literal, name: string | undefined) => {
    if (name === undefined) return root;
    return env[name] ?? "";
  });
}
