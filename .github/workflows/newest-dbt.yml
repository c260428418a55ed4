# Rowcall uses private names of dbt, which any release may change. This finds out before users do.
name: Newest dbt

on:
  schedule:
    - cron: "23 5 * * 1,4"
  workflow_dispatch:

permissions:
  contents: read

env:
  DO_NOT_TRACK: "1"
  DBT_SEND_ANONYMOUS_USAGE_STATS: "false"

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    container: python:3.13-bookworm
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: make setup system-packages
      - name: Replace the locked dbt with the newest dbt-core 1.x
        run: |
          .envs/uv/bin/uv pip install --python .venv --upgrade --prerelease if-necessary-or-explicit \
            'dbt-core<2' 'dbt-core-experimental-parser>=2.0.0a0' dbt-duckdb dbt-postgres dbt-bigquery
          .venv/bin/dbt --version
      - run: >-
          .venv/bin/pytest -n 2 --dist loadfile -q tests/dbt tests/scans
          tests/comparison/test_building.py tests/macros/test_keys.py tests/macros/test_in_a_project.py
