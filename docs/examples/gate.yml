# Judges every pull request by hermes-loop's integrity rules. Copy it to .github/workflows/gate.yml, and set the
# repository variable HERMES_LOOP_SOURCE to the tarball or git URL that you install hermes-loop from.
name: Gate

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          # The gate compares with the commit at which the branch left its base.
          fetch-depth: 0
          persist-credentials: false

      - uses: oven-sh/setup-bun@v2
        with:
          bun-version: 1.5.0

      - name: Install hermes-loop
        env:
          SOURCE: ${{ vars.HERMES_LOOP_SOURCE }}
        run: |
          bun add --global "${SOURCE:?set the repository variable HERMES_LOOP_SOURCE}"
          bun pm bin --global >> "$GITHUB_PATH"

      - name: Install the project's dependencies
        run: npm ci

      - name: Judge the branch
        env:
          BASE: origin/${{ github.base_ref }}
          # A reviewer adds this label when the tests really must change.
          TESTS_MAY_CHANGE: ${{ contains(github.event.pull_request.labels.*.name, 'tests-may-change') }}
        run: |
          flags=(--base "$BASE" --verify "npm test" --protect ".github/**")
          if [ "$TESTS_MAY_CHANGE" = true ]; then flags+=(--allow-test-changes "**"); fi
          hermes-loop check "${flags[@]}"
