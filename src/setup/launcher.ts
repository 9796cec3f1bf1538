/** A JavaScript string that reads the same inside double quotes in sh, cmd and PowerShell, and in agents' settings. */
function literal(text: string): string {
  const escaped = text.replace(/[^\w .,:/@+=-]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return `'${escaped}'`;
}

/**
 * A script for `node -e` that runs an installed bin. No path to a file would do: an agent may be in any subfolder,
 * or in a worktree with no node_modules, and the settings are shared by machines. npx takes a second longer.
 *
 * @param installedIn The folder that depends on Maple, from the top of the repository.
 */
function script(bin: string, installedIn: string): string {
  const worktree = `git('--show-cdup')+${literal(`./${installedIn}`)}`;
  const mainCheckout = `git('--git-common-dir')+${literal(`/../${installedIn}`)}`;
  const manifest = `require.resolve('maple-loop/package.json',{paths:[${worktree},${mainCheckout}]})`;
  return [
    "const git=flag=>String(child_process.spawnSync('git',['rev-parse',flag]).stdout).trim()",
    `const pkg=${manifest}`,
    // By the bin's name, so that settings written today outlive a change of the package's layout.
    `import(new URL(require(pkg).bin['${bin}'],url.pathToFileURL(pkg)))`,
  ].join(";");
}

/** The arguments of `node` that start the MCP server. */
export function serverArgs(installedIn: string, projectFolder?: string): string[] {
  const start = script("maple-mcp", installedIn);
  if (!projectFolder) return ["-e", start];
  return ["-e", `if(fs.existsSync(process.argv[1]))process.chdir(process.argv[1]);${start}`, projectFolder];
}

/** The hook's shell command. It sets its own variables, since most agents give a hook no `env`. */
export function hookCommand(installedIn: string, variables: Record<string, string>, agentId: string): string {
  const assignments = Object.entries(variables).map(([name, value]) => `process.env.${name}=${literal(value)};`);
  // The bin's name stands where a script's path would, and ends Node's own options.
  const dialect = agentId === "claude" ? "" : ` maple-stop-hook --agent ${agentId}`;
  return `node -e "${assignments.join("")}${script("maple-stop-hook", installedIn)}"${dialect}`;
}
