# Runs one loop for each goal file in goals/, as `hermes-loop plan goals` does on one machine, and opens a pull request
# for each goal that is met. Copy it to .github/workflows/loops.yml, add the secret ANTHROPIC_API_KEY, and set the
# repository variable HERMES_LOOP_SOURCE to the tarball or git URL that you install hermes-loop from.
#
# Turn on "Allow GitHub Actions to create and approve pull requests" under Settings > Actions > General. An organization
# must allow it first. GitHub starts no other workflow for a pull request that is opened with this token.
#
# A loop that changed a starting test stops for approval, and its job summary shows the change. If you agree, run the
# workflow again with those files in `allow-test-changes`.
name: Loops

on:
  workflow_dispatch:
    inputs:
      allow-test-changes:
        description: Tests that may change with no approval, as a glob
        type: string

permissions:
  contents: read

jobs:
  # A workflow's token cannot read that setting. So this opens an empty pull request and closes it, before any agent is paid.
  may-propose:
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
      - name: Open and close a trial pull request
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          branch=hermes-loop/trial-$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT
          git -c user.name=hermes-loop -c user.email=hermes-loop@localhost commit --allow-empty -m "Trial"
          git push origin "HEAD:refs/heads/$branch"
          trap 'git push origin --delete "$branch"' EXIT
          if ! url=$(gh pr create --base "$GITHUB_REF_NAME" --head "$branch" --title "Trial" --body "This closes itself."); then
            echo "::error::No pull request could be opened. Turn on 'Allow GitHub Actions to create and approve pull requests' under Settings > Actions > General."
            exit 1
          fi
          gh pr close "$url"

  goals:
    runs-on: ubuntu-latest
    outputs:
      names: ${{ steps.list.outputs.names }}
    steps:
      - uses: actions/checkout@v4
      - id: list
        run: |
          names=$(find goals -maxdepth 1 -iregex '.*/[^.][^/]*\.\(md\|markdown\|txt\)' ! -iname 'readme.*' -printf '%f\n')
          echo "names=$(jq -cRn '[inputs]' <<< "$names")" >> "$GITHUB_OUTPUT"

  loop:
    needs: [goals, may-propose]
    runs-on: ubuntu-latest
    timeout-minutes: 150
    strategy:
      fail-fast: false
      matrix:
        goal: ${{ fromJSON(needs.goals.outputs.names) }}
    env:
      GOAL: ${{ matrix.goal }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
          # Enough history for the agent to follow the habit of the log.
          fetch-depth: 30

      - uses: oven-sh/setup-bun@v2
        with:
          bun-version: 1.5.0

      - name: Install hermes-loop, the agent and the project's dependencies
        env:
          SOURCE: ${{ vars.HERMES_LOOP_SOURCE }}
        run: |
          bun add --global "${SOURCE:?set the repository variable HERMES_LOOP_SOURCE}"
          bun pm bin --global >> "$GITHUB_PATH"
          npm install --global --allow-scripts=@anthropic-ai/claude-code @anthropic-ai/claude-code
          npm ci

      - name: Run the loop
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          MAY_CHANGE: ${{ inputs.allow-test-changes }}
        run: |
          hermes-loop run --goal-file "goals/$GOAL" --verify "npm test" --protect ".github/**" \
            --agent claude --max-time 2h --max-cost 10 ${MAY_CHANGE:+--allow-test-changes "$MAY_CHANGE"}

      - name: Collect the report
        if: ${{ !cancelled() }}
        run: |
          mkdir "$RUNNER_TEMP/loop"
          hermes-loop report --output "$RUNNER_TEMP/loop/report.html"
          hermes-loop report --format markdown --output - >> "$GITHUB_STEP_SUMMARY"
          if [ "$(git rev-parse HEAD)" != "$GITHUB_SHA" ]; then
            git bundle create "$RUNNER_TEMP/loop/work.bundle" "$GITHUB_SHA..$(git branch --show-current)"
          fi

      - name: Make the branch for a pull request
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          proposal=$RUNNER_TEMP/loop/proposal.json
          hermes-loop propose --json > "$proposal"
          cp "$(jq -r .body "$proposal")" "$RUNNER_TEMP/loop/body.md"
          git bundle create "$RUNNER_TEMP/loop/proposal.bundle" "$GITHUB_SHA..$(jq -r .branch "$proposal")"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: ${{ matrix.goal }}
          path: ${{ runner.temp }}/loop

  # A job of its own, so that no agent ever runs beside a token that can write.
  propose:
    needs: loop
    if: ${{ !cancelled() && needs.loop.result != 'skipped' }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: ${{ runner.temp }}/loops
      - name: Open a pull request for each goal that is met
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          find "$RUNNER_TEMP/loops" -name proposal.bundle -printf '%h\n' | while read -r loop; do
            made=$(jq -r .branch "$loop/proposal.json")
            branch=hermes-loop/$GITHUB_RUN_NUMBER/$made
            git fetch "$loop/proposal.bundle" "refs/heads/$made:refs/heads/$branch"
            git push origin "refs/heads/$branch"
            gh pr create --base "$GITHUB_REF_NAME" --head "$branch" \
              --title "$(jq -r .title "$loop/proposal.json")" --body-file "$loop/body.md"
          done
