name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  DO_NOT_TRACK: "1"

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    # The same system as `ci/system-packages.sh` expects: Ubuntu's chromium is a snap.
    container: python:${{ matrix.python }}-bookworm
    strategy:
      fail-fast: false
      matrix:
        python: ["3.10", "3.13"]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: .ci/run

  # The action itself, on the oldest Python that we support: the demo's faults are all known.
  action:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - run: make demo
      - run: ../.envs/demo/bin/rowcall accept --baseline baseline.json
        working-directory: rowcall-demo
      - uses: ./ci/github
        id: rowcall
        with:
          project-dir: rowcall-demo
          adapter: duckdb
          baseline: baseline.json
      - run: test "$KNOWN" -gt 0
        env:
          KNOWN: ${{ steps.rowcall.outputs.known }}
