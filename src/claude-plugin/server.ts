const { MAPLE_STORE, MAPLE_GITHUB_OWNER, MAPLE_GITHUB_REPO } = process.env;

// The plugin's server inherits the whole shell, in every project, so a lone GITHUB_TOKEN says nothing about Maple.
if (!MAPLE_STORE && !MAPLE_GITHUB_OWNER && !MAPLE_GITHUB_REPO) process.env.MAPLE_STORE = "file";

void import("../bin/maple-mcp.ts");
