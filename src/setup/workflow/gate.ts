import { HOLD_SCRIPT } from "./hold-script.ts";
import { INSTALL_SCRIPT, INSTALLED_COMMAND } from "./install-script.ts";
import { TRIGGER_WORKFLOW_NAME } from "./trigger.ts";

export const GATE_WORKFLOW_PATH = ".github/workflows/maple-gate.yml";

const expression = (text: string) => `\${{ ${text} }}`;

/** Text as a value in a workflow, where quotes alone do not keep an expression from being evaluated. */
const literal = (text: string) => JSON.stringify(text).replaceAll("${{", () => expression("'${{'"));

const stepScript = (script: string) => `|\n${script.trimEnd().replace(/^(?=.)/gm, " ".repeat(10))}`;

/**
 * The GitHub Actions workflow that publishes the gate. It has only triggers for which GitHub takes the workflow from
 * the default branch, and gives it its permissions and secrets whoever made the pull request.
 *
 * @param installedIn The folder whose package.json has Maple, from the repository's root.
 */
export function gateWorkflow(installedIn: string): string {
  return `# Publishes maple/visual-review, which fails while a review comment is open.
# Require that name in the branch's protection, and not this job's.
name: Maple gate

# GitHub runs both of these from the default branch, with this file's permissions even for a fork.
# That is safe only because the job runs nothing from a pull request, its base or its artifacts. Keep it so.
on:
  workflow_run:
    workflows: [${TRIGGER_WORKFLOW_NAME}]
    types: [requested, completed]
  issue_comment:
    types: [created, edited, deleted]

permissions:
  contents: read
  pull-requests: read
  statuses: write

jobs:
  publish:
    # A fork's run may wait for approval and never complete, so for a fork its request counts too.
    # Resolving a comment that has carried over edits the closed pull request that it came from.
    if: >-
      github.event.action == 'completed' ||
      (github.event.action == 'requested' && github.event.workflow_run.head_repository.id != github.event.repository.id) ||
      (github.event.issue.pull_request && (github.event.issue.state == 'open' || github.event.action == 'edited'))
    runs-on: ubuntu-latest
    timeout-minutes: 10
    # Each run reads the review afresh, so the last has the newest verdict.
    concurrency:
      group: maple-gate-${expression("github.event.issue.number || github.event.workflow_run.head_sha")}
      cancel-in-progress: false
    steps:
      - name: Check out the default branch
        uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - name: Install only Maple, from where the default branch pins it
        working-directory: ${literal(`./${installedIn}`)}
        shell: node {0}
        run: ${stepScript(INSTALL_SCRIPT)}
      - name: Sign in as the gate App, if there is one
        id: app
        if: ${expression("!cancelled() && vars.MAPLE_GATE_APP_ID != ''")}
        uses: actions/create-github-app-token@v2
        with:
          app-id: ${expression("vars.MAPLE_GATE_APP_ID")}
          private-key: ${expression("secrets.MAPLE_GATE_PRIVATE_KEY")}
      - name: Publish the gate
        run: node ${INSTALLED_COMMAND} gate --publish
        env:
          GITHUB_TOKEN: ${expression("github.token")}
          MAPLE_GITHUB_API: ${expression("github.api_url")}
          MAPLE_GITHUB_OWNER: ${expression("github.repository_owner")}
          MAPLE_GITHUB_REPO: ${expression("github.event.repository.name")}
          # By number or by commit, since forks can share a branch's name.
          MAPLE_PULL_REQUEST: ${expression("github.event.issue.number")}
          MAPLE_COMMIT: ${expression("github.event.workflow_run.head_sha")}
          MAPLE_GATE_TOKEN: ${expression("steps.app.outputs.token")}
          MAPLE_GATE_APP_ID: ${expression("vars.MAPLE_GATE_APP_ID")}
          MAPLE_REQUIRE_APPROVAL: ${expression("vars.MAPLE_REQUIRE_APPROVAL")}
          MAPLE_TRUSTED_AUTHORS: ${expression("vars.MAPLE_TRUSTED_AUTHORS")}
      - name: Hold the merge, if a new comment could not be read
        if: failure() && github.event_name == 'issue_comment'
        env:
          GITHUB_TOKEN: ${expression("github.token")}
          APP_ID: ${expression("vars.MAPLE_GATE_APP_ID")}
          APP_TOKEN: ${expression("steps.app.outputs.token")}
          PULL_REQUEST: ${expression("github.event.issue.number")}
          RUN_URL: ${expression("format('{0}/{1}/actions/runs/{2}', github.server_url, github.repository, github.run_id)")}
        shell: node {0}
        run: ${stepScript(HOLD_SCRIPT)}
`;
}
