# Runs one loop for each file in goals/, and opens a pull request for each goal that is met. Copy it to
# .github/workflows/loops.yml, add the secret ANTHROPIC_API_KEY, and set the repository variable HERMES_LOOP_SOURCE
# to the tarball or git URL that you install hermes-loop from.
name: Loops

on: workflow_dispatch

permissions:
  contents: read

jobs:
  goals:
    runs-on: ubuntu-latest
    outputs:
      names: ${{ steps.list.outputs.names }}
    steps:
      - uses: actions/checkout@v4
      - id: list
        run: echo "names=$(basename -s .md goals/*.md | jq -cRn '[inputs]')" >> "$GITHUB_OUTPUT"

  loop:
    needs: goals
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

      - uses: oven-sh/setup-bun@v2
        with:
          bun-version: 1.5.0

      - name: Install hermes-loop, the agent and the project's dependencies
        env:
          SOURCE: ${{ vars.HERMES_LOOP_SOURCE }}
        run: |
          bun add --global "${SOURCE:?set the repository variable HERMES_LOOP_SOURCE}"
          bun pm bin --global >> "$GITHUB_PATH"
          npm install --global @anthropic-ai/claude-code
          npm ci

      - name: Run the loop
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        run: |
          hermes-loop run --goal-file "goals/$GOAL.md" --verify "npm test" --protect ".github/**" \
            --agent claude --max-time 2h --max-cost 10

      - name: Collect the reports and the branch
        if: ${{ !cancelled() }}
        run: |
          mkdir "$RUNNER_TEMP/loop"
          hermes-loop report --output "$RUNNER_TEMP/loop/report.html"
          hermes-loop report --format markdown --output "$RUNNER_TEMP/loop/report.md"
          cat "$RUNNER_TEMP/loop/report.md" >> "$GITHUB_STEP_SUMMARY"
          hermes-loop report --format json --output "$RUNNER_TEMP/loop/report.json"
          if [ "$(git rev-parse HEAD)" != "$GITHUB_SHA" ]; then
            git bundle create "$RUNNER_TEMP/loop/work.bundle" "$GITHUB_SHA..$(git branch --show-current)"
          fi

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: ${{ matrix.goal }}
          path: ${{ runner.temp }}/loop

  # A job of its own, so that no agent ever runs beside a token that can write.
  propose:
    needs: loop
    if: ${{ !cancelled() }}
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
          find "$RUNNER_TEMP/loops" -name work.bundle -printf '%h\n' | while read -r loop; do
            [ "$(jq -r .finishReason "$loop/report.json")" = goal-met ] || continue
            branch=loop/$(jq -r .id "$loop/report.json")
            git fetch "$loop/work.bundle" "$branch:$branch"
            git push origin "$branch"
            gh pr create --base "$GITHUB_REF_NAME" --head "$branch" \
              --title "$(jq -r .title "$loop/report.json")" --body-file "$loop/report.md"
          done
