export const GATE_WORKFLOW_PATH = ".github/workflows/maple-gate.yml";

const COMMANDS = {
  npm: { install: "npm ci --include=dev", maple: "npm exec --no -- maple" },
  pnpm: { install: "corepack enable && pnpm install --frozen-lockfile", maple: "pnpm exec maple" },
  yarn: { install: "corepack enable && yarn install --frozen-lockfile", maple: "yarn run maple" },
  bun: { install: "bun install --frozen-lockfile", maple: "bun run maple" },
};

interface Project {
  packageManager?: keyof typeof COMMANDS | undefined;
  /** The folder whose package.json has Maple, from the repository's root. */
  directory?: string | undefined;
}

const expression = (text: string) => `\${{ ${text} }}`;

/** The GitHub Actions workflow that publishes the gate. */
export function gateWorkflow({ packageManager = "npm", directory }: Project = {}): string {
  const { install, maple } = COMMANDS[packageManager];
  const number = "github.event.pull_request.number || github.event.issue.number";
  const inFolder = directory && directory !== "." ? JSON.stringify(directory.replaceAll("\\", "/")) : undefined;
  const defaults = inFolder ? `\n    defaults:\n      run:\n        working-directory: ${inFolder}` : "";
  const setUpBun = packageManager === "bun" ? "\n      - uses: oven-sh/setup-bun@v2" : "";
  return `# Publishes maple/visual-review, which fails while a review comment is open.
# Require that name in the branch's protection, and not this job's.
name: Maple gate

on:
  # Unlike pull_request, this may set a status on a fork's pull request. That is safe only
  # because the job never checks out or runs the pull request's code. Keep it so.
  pull_request_target:
    types: [opened, reopened, synchronize]
  issue_comment:
    types: [created, edited, deleted]
  merge_group:

permissions:
  contents: read
  pull-requests: read
  statuses: write

jobs:
  publish:
    if: github.event_name != 'issue_comment' || (github.event.issue.pull_request && github.event.issue.state == 'open')
    runs-on: ubuntu-latest
    timeout-minutes: 10
    # One run at a time for each pull request. Each reads the review afresh, so the last has the newest verdict.
    concurrency:
      group: maple-gate-${expression(`${number} || github.sha`)}
      cancel-in-progress: false${defaults}
    steps:
      - name: Check out the base branch
        uses: actions/checkout@v5
        with:
          ref: ${expression("github.event.merge_group.base_ref || github.event.pull_request.base.ref || github.event.repository.default_branch")}
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false${setUpBun}
      - run: ${install}
      - name: Sign in as the gate App, if there is one
        id: app
        if: vars.MAPLE_GATE_APP_ID != ''
        uses: actions/create-github-app-token@v2
        with:
          app-id: ${expression("vars.MAPLE_GATE_APP_ID")}
          private-key: ${expression("secrets.MAPLE_GATE_PRIVATE_KEY")}
      - run: ${maple} gate --publish
        env:
          GITHUB_TOKEN: ${expression("github.token")}
          MAPLE_GITHUB_API: ${expression("github.api_url")}
          MAPLE_GITHUB_OWNER: ${expression("github.repository_owner")}
          MAPLE_GITHUB_REPO: ${expression("github.event.repository.name")}
          # By number, since forks can share a branch's name.
          MAPLE_PULL_REQUEST: ${expression(number)}
          MAPLE_COMMIT: ${expression("github.event.pull_request.head.sha || github.event.merge_group.head_sha")}
          MAPLE_GATE_TOKEN: ${expression("steps.app.outputs.token")}
          MAPLE_GATE_APP_ID: ${expression("vars.MAPLE_GATE_APP_ID")}
          MAPLE_REQUIRE_APPROVAL: ${expression("vars.MAPLE_REQUIRE_APPROVAL")}
          MAPLE_TRUSTED_AUTHORS: ${expression("vars.MAPLE_TRUSTED_AUTHORS")}
`;
}
