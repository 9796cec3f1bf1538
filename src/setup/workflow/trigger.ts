export const TRIGGER_WORKFLOW_PATH = ".github/workflows/maple-gate-trigger.yml";
export const TRIGGER_WORKFLOW_NAME = "Maple gate trigger";

/** GitHub runs a pull request's own copy of this workflow, so it has no rights, and hands nothing on. */
export const TRIGGER_WORKFLOW = `# Starts maple-gate.yml, which knows this workflow by its name. GitHub runs a pull request's
# own copy of this file, so it has no permissions and does nothing else.
name: ${TRIGGER_WORKFLOW_NAME}

on:
  pull_request:
    types: [opened, reopened, synchronize, closed]
  merge_group:

permissions: {}

jobs:
  start:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - run: echo "The workflow 'Maple gate' publishes maple/visual-review next."
`;
