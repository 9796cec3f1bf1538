name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: checks-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    name: npm test on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      # The script installs the dependencies, builds the package and finds a browser by itself.
      # Git's bash has openssl on its PATH on Windows, and one of the tests needs it.
      - run: npm test
        shell: bash
      - run: npm run test:setup
        shell: bash

  all:
    name: Every check on Linux
    # This image has PostgreSQL, Chrome and Firefox, so with the packages below, .ci/run does not need root.
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          # The oldest major version that the package supports.
          node-version: 20
          cache: npm
          cache-dependency-path: |
            package-lock.json
            e2e/stacks/package-lock.json
            e2e/stacks/latest/package-lock.json
      - run: sudo apt-get update && sudo apt-get install -y webkit2gtk-driver xvfb xauth caddy pgbouncer
      # The tests start their own.
      - run: sudo systemctl disable --now caddy pgbouncer
      # .ci/run installs SeaweedFS, actionlint, geckodriver and a newer Node with micromamba.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
