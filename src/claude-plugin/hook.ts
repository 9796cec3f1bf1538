const GITHUB_VARIABLES = ["MAPLE_GITHUB_OWNER", "MAPLE_GITHUB_REPO", "GITHUB_TOKEN"];

// The plugin's hook runs after every turn in every project, so it must be silent wherever Maple is not fully set up.
// Half a configuration is reported once, by the server.
if (!process.env.MAPLE_STORE && !GITHUB_VARIABLES.every((name) => process.env[name])) process.env.MAPLE_STORE = "file";

void import("../bin/maple-stop-hook.ts");
