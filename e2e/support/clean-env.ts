// A developer's own token or CI's variables must never steer a test, least of all towards the real GitHub.
for (const name of Object.keys(process.env)) {
  const steers = /^(MAPLE_|GITHUB_|GH_|GIT_|VERCEL|NETLIFY|CF_PAGES|WORKERS_CI|AWS_|CLAUDE_|(CI|DATABASE_URL)$)/.test(
    name,
  );
  if (steers && name !== "MAPLE_BROWSER") delete process.env[name];
}
