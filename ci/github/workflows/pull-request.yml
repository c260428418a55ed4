# Copy this into your dbt project's .github/workflows/, and replace YOUR-ORG.
name: Data checks

on: pull_request

permissions:
  contents: read
  pull-requests: write # For the comment.
  id-token: write # For signing in to Google Cloud without a key.

concurrency:
  group: data-checks-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      # profiles.yml builds into this dataset: dataset: "{{ env_var('CI_DATASET') }}"
      CI_DATASET: ci_${{ github.event.pull_request.number }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: google-github-actions/auth@v3
        with:
          workload_identity_provider: ${{ vars.GCP_IDENTITY_PROVIDER }}
          service_account: ${{ vars.GCP_SERVICE_ACCOUNT }}
      - uses: YOUR-ORG/rowcall/ci/github@main
        with:
          command: build
          args: --target ci
          adapter: bigquery
          baseline: rowcall-baseline.json
          comment: true
